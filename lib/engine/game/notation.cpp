#include "engine/game/notation.hpp"

#include <algorithm>

#include "engine/game/typed_moves.hpp"

namespace levelsmith {

Notation::Notation(const Game& game) : game_(game), player_tiles_(game.about().tiles_of(Role::player)) {
  for (const Tile& tile : game.about().tiles) alphabet_ += tile.character;
}

Likeness Notation::likeness(std::string_view cells) const {
  const auto is_there = [&](char tile) { return cells.find(tile) != std::string_view::npos; };
  return std::ranges::any_of(player_tiles_, is_there) ? Likeness::certain : Likeness::none;
}

ParsedMoves Notation::read_moves(const Board& /*board*/, std::string_view text) const {
  return read_typed_moves(text);
}

std::string Notation::write_moves(const Board& /*board*/, std::span<const Move> moves) const {
  std::string text;
  for (const Move move : moves) text += letter_of(move.direction);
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
