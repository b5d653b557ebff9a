#include "engine/design/validate/dead_end.hpp"

#include "engine/game/inspector.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/graph/state_graph.hpp"

namespace levelsmith {

namespace {

/// The reason takes a second search, which needs more memory than the first.
constexpr std::uint64_t most_explained_states = 300'000;

}  // namespace

DeadEnd explain_dead_end(Solver& solver, const Level& level, const Answer& answer, const Budget& budget) {
  const Board& board = level.board;
  const Cell start = level.game->inspector().actors(board).front().cells.front();
  DeadEnd unexplained{"a search of all its positions found no way", start};
  if (board.count(PieceKind::item) == 0 || answer.reached.states > most_explained_states) return unexplained;
  const StateGraph& graph = solver.explore(*level.game, board, budget);
  if (!graph.is_complete()) {
    unexplained.was_cut_short = true;
    return unexplained;
  }

  const auto playthrough = level.game->play(board);
  auto never_eaten = playthrough->view_of(graph.key_of(0)).items_left;
  for (std::uint32_t state = 1; state < graph.state_count; ++state) {
    const auto left = playthrough->view_of(graph.key_of(state)).items_left;
    if (!left.any()) return {"all the fruit can be eaten, but then there is no way out", start};
    never_eaten &= left;
  }
  int fruit = 0;
  for (const Piece& piece : board.pieces) {
    if (piece.kind == PieceKind::item && never_eaten.test(fruit++)) {
      return {"this fruit cannot be reached alive", piece.cells.front()};
    }
  }
  return {"each fruit can be reached, but no one route eats them all", start};
}

}  // namespace levelsmith
