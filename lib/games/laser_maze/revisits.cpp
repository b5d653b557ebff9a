#include <algorithm>
#include <bit>
#include <utility>

#include "engine/game/playthrough.hpp"
#include "engine/graph/graph_analysis.hpp"
#include "games/laser_maze/laser_maze.hpp"

namespace levelsmith::laser_maze {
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
class SimpleWalks {
 public:
  SimpleWalks(const StateGraph& graph, const GraphAnalysis& analysis, const Playthrough& playthrough,
              Size size)
      : graph_(graph), places_(graph.state_count), is_taken_(size.area() + 1) {
    // Dead states share a place that is always taken.
    is_taken_.back() = 1;
    for (std::uint32_t state = 0; state < graph.state_count; ++state) {
      places_[state] = analysis.moves_to_win(state) == GraphAnalysis::dead
                           ? size.area()
                           : size.index(playthrough.view_of(graph.key_of(state)).heads.front());
    }
  }

  bool none_wins() {
    std::uint64_t steps_left = 20'000 + 4ULL * graph_.state_count;
    // Each state waits twice: to be entered, and under its successors to be left.
    constexpr std::uint32_t leaving = 1U << 31;
    std::vector<std::uint32_t> waiting((all_directions.size() + 1) * is_taken_.size());
    for (std::size_t count = 1; count > 0;) {
      const std::uint32_t state = waiting[--count];
      is_taken_[places_[state & ~leaving]] = state < leaving ? 1 : 0;
      if (state >= leaving) continue;
      if (--steps_left == 0 || state >= graph_.expanded() || graph_.moves[state].winning != 0) return false;
      waiting[count++] = state | leaving;
      for (const std::uint32_t next : graph_.successors(state)) {
        waiting[count] = next;
        count += 1 - is_taken_[places_[next]];
      }
    }
    return true;
  }

 private:
  const StateGraph& graph_;
  std::vector<int> places_;
  std::vector<int> is_taken_;
};

}  // namespace

bool needs_revisit(const SolvedGraph& solved) {
  const auto& [graph, analysis, playthrough, shortest, board] = solved;
  if (!can_win_without_stepping_back(graph, analysis)) return true;
  std::vector<Cell> cells;
  cells.reserve(shortest.size());
  for (const std::uint32_t state : shortest)
    cells.push_back(playthrough.view_of(graph.key_of(state)).heads.front());
  std::ranges::sort(cells);
  return std::ranges::adjacent_find(cells) != cells.end() &&
         SimpleWalks(graph, analysis, playthrough, board.size).none_wins();
}

}  // namespace levelsmith::laser_maze
