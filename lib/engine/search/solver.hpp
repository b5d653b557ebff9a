#pragma once

#include <memory>

#include "engine/core/board.hpp"
#include "engine/game/game.hpp"
#include "engine/graph/answer.hpp"
#include "engine/graph/budget.hpp"

namespace levelsmith {

struct StateGraph;

/// Searches boards of any game. It keeps its buffers from board to board, so each thread should have one.
/// Results depend on the board and the budget alone, never on earlier boards or the number of threads.
class Solver {
 public:
  static constexpr std::uint32_t usual_widest_layer = 3'000;

  /// A level counts as large once it has more states than this at one depth. Tests lower it.
  explicit Solver(std::uint32_t widest_layer);
  Solver() : Solver(usual_widest_layer) {}
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  /// A large level is spread over the threads of the current task arena.
  Answer solve(const Game& game, const Board& board, const Budget& budget, Want want = Want::moves);

  /// Every state reachable from the start, or as many whole layers as the budget allows. The graph lasts
  /// until the next call of `explore`.
  const StateGraph& explore(const Game& game, const Board& board, const Budget& budget);
  const StateGraph& explore(const AnyExpander& expander, const Budget& budget);

  /// Whether `solve` gives the graph's first shortest solution in the order of the moves. The search for
  /// large levels picks its own.
  [[nodiscard]] bool is_small(const StateGraph& graph, int length) const;

  /// Counts what `explore` finds.
  Metrics measure(const Game& game, const Board& board, const Budget& budget);

 private:
  struct Buffers;
  std::unique_ptr<Buffers> buffers_;
  std::uint32_t widest_layer_;
};

}  // namespace levelsmith
