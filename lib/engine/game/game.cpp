#include "engine/game/game.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <tuple>

#include "engine/game/artist.hpp"
#include "engine/game/designer.hpp"
#include "engine/game/evaluator.hpp"
#include "engine/game/heuristic.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"
#include "engine/graph/expander.hpp"

namespace levelsmith {

namespace {

/// A quarter turn clockwise, or else the mirror image in the diagonal. Arrows turn with the board.
Board reoriented(const Board& board, bool mirrors) {
  Board result{{board.size.cols, board.size.rows}, board.tiles};
  for (int row = 0; row < board.size.rows; ++row) {
    for (int col = 0; col < board.size.cols; ++col) {
      char tile = board.at({row, col});
      if (const auto way = direction_of_arrow(tile)) {
        tile = arrow_of(mirrors ? turned(Direction::left, -index_of(*way)) : turned(*way, 1));
      }
      result.at({col, mirrors ? row : board.size.rows - 1 - row}) = tile;
    }
  }
  return result;
}

}  // namespace

Game::Game(Declaration declaration)
    : about_(std::move(declaration)),
      parts{std::make_shared<Notation>(*this), std::make_shared<Inspector>(*this),
            std::make_shared<Designer>(*this), std::make_shared<Artist>(*this)} {}

std::unique_ptr<AnyExpander> Game::decision_expander(const Board& /*board*/) const {
  return nullptr;
}

std::optional<Answer> Game::solve(const Board& /*board*/, const Budget& /*budget*/, Want /*want*/) const {
  return std::nullopt;
}

std::unique_ptr<Heuristic> Game::heuristic(const Board& /*board*/) const {
  return nullptr;
}

std::unique_ptr<Evaluator> Game::evaluator(const Board& board) const {
  return walk_to_goal(*this, board);
}

std::vector<Events> Game::events(const Board& board, std::span<const Move> moves) const {
  const std::unique_ptr<Playthrough> playthrough = play(board);
  const std::unique_ptr<Evaluator> watcher = evaluator(board);
  std::vector<Events> events;
  for (const Move move : moves) {
    // A key has the actors in an order of its own.
    const std::vector<std::uint64_t> key = playthrough->state_key();
    const auto heads = playthrough->view_of(key).heads;
    int actor = 0;
    if (heads.size() > 1) {
      for (const Element& mover : inspector().actors(playthrough->position())) {
        if (mover.id == move.actor)
          actor = static_cast<int>(std::ranges::find(heads, mover.cells.front()) - heads.begin());
      }
    }
    const Outcome outcome = playthrough->play(move).outcome;
    if (outcome == Outcome::refused || outcome == Outcome::lost) break;
    events.push_back(watcher->events(key, 4 * actor + index_of(move.direction)));
  }
  return events;
}

Board Game::canonical(const Board& board) const {
  const int orientations = std::array{1, 4, 8}[static_cast<int>(about_.symmetry)];
  Board best = board;
  Board other = board;
  for (int orientation = 1; orientation < orientations; ++orientation) {
    other = reoriented(other, orientation == 4);
    if (std::tie(other.size.rows, other.tiles) < std::tie(best.size.rows, best.tiles)) best = other;
  }
  return best;
}

const Game* find_game(Games games, std::string_view name) {
  const auto found = std::ranges::find(games, name, &Game::name);
  return found == games.end() ? nullptr : *found;
}

std::string level_id(const Game& game, const Board& board) {
  const Board canonical = game.canonical(board);
  std::string text = fmt::format("{} {}x{} ", game.name(), canonical.size.rows, canonical.size.cols);
  text += canonical.tiles;
  for (const Piece& piece : canonical.pieces) {
    text += '/';
    text += std::to_string(static_cast<int>(piece.kind));
    for (const Cell cell : piece.cells) text += ' ' + std::to_string(canonical.size.index(cell));
  }
  return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

}  // namespace levelsmith
