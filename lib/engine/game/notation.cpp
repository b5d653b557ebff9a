#include "engine/game/notation.hpp"

#include <algorithm>

#include "engine/game/legend.hpp"
#include "engine/game/typed_moves.hpp"

namespace levelsmith {

Notation::Notation(const Game& game) : game_(game), player_tiles_(game.about().tiles_of(Role::player)) {
  for (const Tile& tile : game.about().tiles) alphabet_ += tile.character;
}

Board Notation::read(BoardText text, Flaws& /*flaws*/) const {
  const Declaration& about = game_.about();
  Board board{text.size, std::move(text.cells)};
  return about.keeps_items_in_tiles ? std::move(board)
                                    : put_together(about, taken_apart(about, std::move(board)));
}

BoardText Notation::write(const Board& board) const {
  BoardText text{board.size, board.tiles};
  for (const Piece& piece : board.pieces)
    text.cells[board.size.index(piece.cells.front())] =
        tile_at(game_.about(), board, piece.cells.front())->character;
  return text;
}

Likeness Notation::likeness(std::string_view cells) const {
  const auto is_there = [&](char tile) { return cells.find(tile) != std::string_view::npos; };
  return std::ranges::any_of(player_tiles_, is_there) ? Likeness::certain : Likeness::none;
}

ParsedMoves Notation::read_moves(const Board& /*board*/, std::string_view text) const {
  return read_typed_moves(text, game_.about().controls);
}

std::string Notation::write_moves(const Board& /*board*/, std::span<const Move> moves) const {
  std::string text;
  for (const Move move : moves) text += game_.about().controls[move.control].letter;
  return text;
}

std::string Notation::actor_name(const Board& board, int actor) const {
  // A lone move is spelt as its mover and then its direction.
  const Move move{actor, Direction::up};
  std::string name = write_moves(board, {&move, 1});
  name.pop_back();
  return name;
}

const Game& recognise_game(Games games, std::string_view cells) {
  const Game* best = games.front();
  Likeness best_likeness = Likeness::none;
  for (const Game* game : games) {
    const Likeness likeness = game->notation().likeness(cells);
    if (likeness == Likeness::certain) return *game;
    if (likeness > best_likeness) {
      best = game;
      best_likeness = likeness;
    }
  }
  return *best;
}

std::optional<Direction> direction_of_letter(char letter) {
  for (const Direction direction : all_directions) {
    if (letter == letter_of(direction) || letter == letter_of(direction) - 'a' + 'A') return direction;
  }
  return std::nullopt;
}

}  // namespace levelsmith
