#include "engine/game/notation.hpp"

namespace levelsmith {

const Game& recognise_game(std::string_view cells) {
  const Game* best = all_games().front();
  Likeness best_likeness = Likeness::none;
  for (const Game* game : all_games()) {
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
