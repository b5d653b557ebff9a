#include "engine/game/game.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <tuple>

#include "engine/game/designer.hpp"
#include "engine/game/evaluator.hpp"
#include "engine/game/heuristic.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/legend.hpp"
#include "engine/game/notation.hpp"
#include "engine/graph/expander.hpp"

namespace levelsmith {

namespace {

/// A quarter turn clockwise, or else the mirror image in the diagonal. What faces some way turns with the
/// board.
Board reoriented(const Declaration& about, const Board& board, bool mirrors) {
  const auto new_way = [&](Direction way) {
    return mirrors ? turned(Direction::left, -index_of(way)) : turned(way, 1);
  };
  const auto new_cell = [&](Cell cell) {
    return Cell{cell.col, mirrors ? cell.row : board.size.rows - 1 - cell.row};
  };
  std::array<char, 256> new_tiles{};
  for (const Tile& tile : about.tiles) {
    const auto way = facing_of(about, tile);
    new_tiles[static_cast<unsigned char>(tile.character)] =
        way ? tile_facing(about, tile, new_way(*way)) : tile.character;
  }
  Board result{{board.size.cols, board.size.rows}, board.tiles, board.pieces};
  for (int row = 0; row < board.size.rows; ++row) {
    for (int col = 0; col < board.size.cols; ++col)
      result.at(new_cell({row, col})) = new_tiles[static_cast<unsigned char>(board.at({row, col}))];
  }
  for (Piece& piece : result.pieces) {
    for (Cell& cell : piece.cells) cell = new_cell(cell);
    if (const auto way = about.type_of(piece).facing)
      piece.type = item_facing(about, piece.type, new_way(*way));
  }
  result.sort_pieces();
  return result;
}

std::string pieces_text(const Board& board) {
  std::string text;
  for (const Piece& piece : board.pieces) {
    text += '/';
    text += std::to_string(static_cast<int>(piece.kind));
    if (piece.type != 0) text += ':' + std::to_string(piece.type);
    for (const Cell cell : piece.cells) text += ' ' + std::to_string(board.size.index(cell));
  }
  return text;
}

}  // namespace

Game::Game(Declaration declaration)
    : about_(std::move(declaration)),
      parts{std::make_shared<Notation>(*this), std::make_shared<Inspector>(*this),
            std::make_shared<Designer>(*this), nullptr} {}

std::unique_ptr<AnyExpander> Game::decision_expander(const Board& /*board*/) const {
  return nullptr;
}

std::optional<Answer> Game::solve(const Board& /*board*/, const Budget& /*budget*/, Want /*want*/) const {
  return std::nullopt;
}

std::unique_ptr<Heuristic> Game::heuristic(const Board& /*board*/) const {
  return nullptr;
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
    events.push_back(watcher->events(key, about_.move_number(actor, move.control)));
  }
  return events;
}

Board Game::canonical(const Board& board) const {
  const int orientations = std::array{1, 4, 8}[static_cast<int>(about_.symmetry)];
  Board best = board;
  Board other = board;
  for (int orientation = 1; orientation < orientations; ++orientation) {
    other = reoriented(about_, other, orientation == 4);
    const auto order = std::tie(other.size.rows, other.tiles) <=> std::tie(best.size.rows, best.tiles);
    if (std::is_lt(order) || (std::is_eq(order) && pieces_text(other) < pieces_text(best))) best = other;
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
  text += pieces_text(canonical);
  return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

}  // namespace levelsmith
