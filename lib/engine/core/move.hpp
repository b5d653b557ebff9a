#pragma once

#include <vector>

#include "engine/core/grid.hpp"

namespace levelsmith {

inline constexpr int step_count = all_directions.size();

struct Move {
  constexpr Move() = default;
  constexpr Move(int mover, int pressed) : actor(mover), control(pressed) {}
  constexpr Move(int mover, Direction way) : Move(mover, index_of(way)) {}

  /// Empty for a move that is no step, such as the action key.
  [[nodiscard]] constexpr std::optional<Direction> step() const {
    return control < step_count ? std::optional(static_cast<Direction>(control)) : std::nullopt;
  }

  /// The id of the piece that moves; 0 in a game with one player.
  int actor = 0;
  /// A place in the game's `Declaration::controls`, where the steps come first, in the order of `Direction`.
  int control = 0;

  friend bool operator==(Move, Move) = default;
};

/// In a game whose moves are all steps.
constexpr Direction direction_of(Move move) {
  return static_cast<Direction>(move.control);
}

/// The cell that a move from another is aimed at.
constexpr Cell target_of(Cell from, Move move) {
  const std::optional<Direction> way = move.step();
  return way ? neighbour(from, *way) : from;
}

using Moves = std::vector<Move>;

}  // namespace levelsmith
