#include "engine/rating/explanation.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "engine/rating/level_analysis.hpp"

namespace levelsmith {
namespace {

constexpr std::size_t most_key_steps = 4;
constexpr std::size_t most_traps = 4;

using States = std::vector<std::uint32_t>;

/// Marks the unmarked states that can be reached from one, until there are `most`, and returns them.
States mark_reachable(const StateGraph& graph, std::uint32_t from, std::vector<bool>& marks,
                      std::size_t most) {
  States found{from};
  marks[from] = true;
  for (std::size_t i = 0; i < found.size() && found.size() < most; ++i) {
    if (found[i] >= graph.expanded()) continue;
    for (const std::uint32_t next : graph.successors(found[i])) {
      if (!marks[next]) found.push_back(next);
      marks[next] = true;
    }
  }
  return found;
}

/// What can be reached from a later state can be from an earlier one, so one backward pass serves all.
void find_points_of_no_return(const StateGraph& graph, const States& route, std::vector<RouteStep>& steps) {
  std::vector<bool> reachable(graph.state_count);
  bool has_left_the_graph = false;
  for (std::size_t i = route.size(); i-- > 0 && !has_left_the_graph;) {
    if (reachable[route[i]]) continue;
    steps[i].is_point_of_no_return = i + 1 < route.size();
    has_left_the_graph =
        std::ranges::max(mark_reachable(graph, route[i], reachable, SIZE_MAX)) >= graph.expanded();
  }
}

std::vector<RouteStep> steps_along(LevelAnalysis& level, const States& route) {
  std::vector<RouteStep> steps(route.size());
  for (std::size_t i = 0; i + 1 < route.size(); ++i) {
    const Player::Tally& before = level.player.tally_at(route[i]);
    const Player::Tally& after = level.player.tally_at(route[i + 1]);
    steps[i] = {.bits = after.bits() - before.bits(),
                .is_counter_move = after.counter_moves > before.counter_moves,
                .is_beside_trap = after.traps > before.traps};
  }
  find_points_of_no_return(*level.graph, route, steps);
  return steps;
}

std::vector<std::size_t> key_steps_of(const std::vector<RouteStep>& steps) {
  std::vector<std::size_t> keys(steps.size());
  std::iota(keys.begin(), keys.end(), 0);
  std::erase_if(keys, [&](std::size_t step) { return steps[step].bits == 0; });
  std::ranges::stable_sort(keys, std::greater{}, [&](std::size_t step) { return steps[step].bits; });
  keys.resize(std::min(keys.size(), most_key_steps));
  std::ranges::sort(keys);
  return keys;
}

struct Pitfall {
  Trap trap;
  std::uint32_t state;
};

std::vector<Pitfall> worst_pitfalls(LevelAnalysis& level, const States& route) {
  const StateGraph& graph = *level.graph;
  std::vector<Pitfall> pitfalls;
  std::vector<bool> marks(graph.state_count);
  for (std::size_t i = 0; i + 1 < route.size(); ++i) {
    for (const std::uint32_t next : graph.successors(route[i])) {
      if (!level.player.is_trap(next)) continue;
      const States behind = mark_reachable(graph, next, marks, Trap::most_positions);
      for (const std::uint32_t state : behind) marks[state] = false;
      pitfalls.push_back(
          {{.step = i,
            .is_tempting = level.player.look(next) < level.player.look(route[i + 1]),
            .positions = std::min(static_cast<std::uint32_t>(behind.size()), Trap::most_positions)},
           next});
    }
  }
  std::ranges::stable_sort(pitfalls, std::greater{}, [](const Pitfall& pitfall) {
    return std::tuple(pitfall.trap.is_tempting, pitfall.trap.positions);
  });
  // Many moves fall into the same pit, which is worth showing once.
  std::vector<Pitfall> worst;
  for (const Pitfall& pitfall : pitfalls) {
    if (marks[pitfall.state] || worst.size() == most_traps) continue;
    mark_reachable(graph, pitfall.state, marks, Trap::most_positions);
    worst.push_back(pitfall);
  }
  std::ranges::stable_sort(worst, {}, [](const Pitfall& pitfall) { return pitfall.trap.step; });
  return worst;
}

}  // namespace

Explanation explain(Rater& rater, const Game& game, const Board& board, const Budget& budget,
                    const Model& model) {
  Explanation explanation{.rating = rater.rate(game, board, budget, model)};
  LevelAnalysis& level = rater.analysis();
  explanation.evidence = level.evidence;
  if (!level.evidence) return explanation;
  const PerFactor sizes = level.evidence->factors();
  const PerFactor& weights = model.weights(game);
  if (const double total = total_points(sizes, weights); total > 0) {
    for (const Factor factor : all_factors) {
      explanation.points[factor] = *explanation.rating.difficulty * sizes[factor] * weights[factor] / total;
    }
  }
  if (level.graph == nullptr) return explanation;

  const States route = level.player.easiest_route();
  explanation.route = moves_along(*game.play(board), *level.graph, route);
  explanation.steps = steps_along(level, route);
  explanation.key_steps = key_steps_of(explanation.steps);
  for (auto [trap, state] : worst_pitfalls(level, route)) {
    // Only play from the start tells which actor is which.
    const auto playthrough = game.play(board);
    for (std::size_t i = 0; i < trap.step; ++i) playthrough->play(explanation.route[i]);
    trap.move = playthrough->follow(level.graph->key_of(state));
    explanation.traps.push_back(trap);
  }
  return explanation;
}

}  // namespace levelsmith
