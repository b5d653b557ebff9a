#include <algorithm>

#include "engine/design/generate/unit_context.hpp"
#include "engine/game/designer.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/graph/graph_analysis.hpp"

namespace levelsmith::generation {
namespace {

/// The text of a board cannot show what lies under a piece.
bool hides_a_tile(const Game& game, const Board& board) {
  const char empty = game.about().empty_tile();
  return std::ranges::any_of(board.pieces, [&](const Piece& piece) {
    return std::ranges::any_of(piece.cells, [&](Cell cell) { return board.at(cell) != empty; });
  });
}

}  // namespace

std::optional<Board> farthest_restart(Solver& solver, const Game& game, const Board& board,
                                      const Budget& budget) {
  const StateGraph& graph = solver.explore(game, board, budget);
  GraphAnalysis analysis;
  analysis.analyse(graph);
  const auto playthrough = game.play(board);
  const StateView start = playthrough->view_of(graph.key_of(0));
  std::uint32_t farthest = 0;
  for (std::uint32_t state = 1; state < graph.expanded(); ++state) {
    const std::uint32_t moves = analysis.moves_to_win(state);
    if (moves >= GraphAnalysis::unknown || moves <= analysis.moves_to_win(farthest)) continue;
    const StateView seen = playthrough->view_of(graph.key_of(state));
    if (seen.items_left == start.items_left && seen.heads.size() == start.heads.size()) farthest = state;
  }
  if (farthest == 0) return std::nullopt;
  playthrough->jump_to(graph.key_of(farthest));
  Board restarted = playthrough->position();
  return hides_a_tile(game, restarted) ? std::nullopt : std::optional(std::move(restarted));
}

}  // namespace levelsmith::generation
