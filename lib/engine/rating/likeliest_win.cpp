#include "engine/rating/likeliest_win.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

namespace levelsmith {

std::uint32_t find_likeliest_ways(const LevelAnalysis& level, std::vector<std::uint32_t>& parents,
                                  bool stops_at_the_win) {
  const StateGraph& graph = *level.graph;
  using Waiting = std::pair<double, std::uint32_t>;
  std::vector<double> bits(graph.state_count, HUGE_VAL);
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting;
  Waiting best{HUGE_VAL, 0};
  parents.assign(graph.state_count, 0);
  for (waiting.emplace(bits[0] = 0, 0); !waiting.empty();) {
    const auto [cost, state] = waiting.top();
    waiting.pop();
    if (stops_at_the_win && cost > best.first) break;
    if (cost > bits[state]) continue;
    const double total = level.walker.total_weight(state, true);
    if (graph.moves[state].winning != 0)
      best = std::min(best, {cost + std::log2(total / Walker::weight_of_a_win), state});
    for (const std::uint32_t next : graph.successors(state)) {
      const Walker::Choice choice = level.walker.choice(state, next);
      const double further =
          choice.kept > 0 ? cost + std::log2(total / (choice.weight * choice.kept)) : HUGE_VAL;
      if (further >= bits[next]) continue;
      parents[next] = state;
      waiting.emplace(bits[next] = further, next);
    }
  }
  return best.second;
}

bool looks_like_a_step_back(const LevelAnalysis& level, std::uint32_t from, std::uint32_t to) {
  return std::ranges::any_of(level.graph->successors(from), [&](std::uint32_t next) {
    return level.walker.choice(from, next).weight != 0 && level.looks[next] < level.looks[to];
  });
}

int count_counter_moves(const LevelAnalysis& level) {
  std::vector<std::uint32_t> parents;
  int count = 0;
  bool was_defying = false;
  for (std::uint32_t state = find_likeliest_ways(level, parents, true); state != 0; state = parents[state]) {
    const bool defies = looks_like_a_step_back(level, parents[state], state);
    count += !std::exchange(was_defying, defies) && defies ? 1 : 0;
  }
  return count;
}

}  // namespace levelsmith
