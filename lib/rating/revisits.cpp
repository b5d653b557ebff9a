#include "rating/revisits.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace levelsmith {
namespace {

/// Whether a walk that never steps straight back can win, or leave the explored part.
bool can_win_without_stepping_back(const StateGraph& graph, const GraphAnalysis& analysis) {
  std::vector<std::uint8_t> allowed(graph.state_count);
  allowed[0] = 0b1111;
  for (std::vector<std::uint32_t> waiting{0}; !waiting.empty();) {
    const std::uint32_t state = waiting.back();
    waiting.pop_back();
    if (state >= graph.expanded() || graph.moves[state].winning != 0) return true;
    std::uint32_t moves = graph.moves[state].playing;
    for (const std::uint32_t next : graph.successors(state)) {
      const int way = std::countr_zero(std::exchange(moves, moves & (moves - 1)));
      const int onward = 0b1111 & ~(1 << index_of(opposite(static_cast<Direction>(way))));
      if (((allowed[state] >> way) & 1) == 0 || (onward & ~allowed[next]) == 0) continue;
      allowed[next] |= static_cast<std::uint8_t>(onward);
      if (analysis.moves_to_win(next) != GraphAnalysis::dead) waiting.push_back(next);
    }
  }
  return false;
}

/// Tries every walk that enters no cell twice. How many there are does not depend on their order, so
/// neither does running out of steps.
bool has_no_simple_win(const StateGraph& graph, const GraphAnalysis& analysis,
                       const Playthrough& playthrough) {
  std::vector<Cell> cells(graph.state_count);
  Size size;
  for (std::uint32_t state = 0; state < graph.state_count; ++state) {
    cells[state] = playthrough.glimpse(graph.key_of(state)).heads.front();
    size = {std::max(size.rows, cells[state].row + 1), std::max(size.cols, cells[state].col + 1)};
  }
  std::vector<char> is_on_walk(size.area());
  is_on_walk[size.index(cells[0])] = 1;
  struct Visit {
    std::uint32_t state;
    std::uint32_t next_edge;
  };
  std::vector<Visit> walk{{0, 0}};
  for (std::uint64_t steps_left = 20'000 + 4ULL * graph.state_count; !walk.empty();) {
    Visit& last = walk.back();
    if (last.next_edge == graph.first_edge[last.state + 1]) {
      is_on_walk[size.index(cells[last.state])] = 0;
      walk.pop_back();
      continue;
    }
    const std::uint32_t next = graph.edges[last.next_edge++];
    char& is_taken = is_on_walk[size.index(cells[next])];
    if (is_taken != 0 || analysis.moves_to_win(next) == GraphAnalysis::dead) continue;
    if (--steps_left == 0 || next >= graph.expanded() || graph.moves[next].winning != 0) return false;
    is_taken = 1;
    walk.push_back({next, graph.first_edge[next]});
  }
  return true;
}

}  // namespace

bool needs_revisit(const StateGraph& graph, const GraphAnalysis& analysis, const Playthrough& playthrough,
                   const std::vector<std::uint32_t>& shortest) {
  if (!can_win_without_stepping_back(graph, analysis)) return true;
  std::vector<Cell> cells;
  cells.reserve(shortest.size());
  for (const std::uint32_t state : shortest)
    cells.push_back(playthrough.glimpse(graph.key_of(state)).heads.front());
  std::ranges::sort(cells);
  return std::ranges::adjacent_find(cells) != cells.end() && has_no_simple_win(graph, analysis, playthrough);
}

}  // namespace levelsmith
