#pragma once

#include <vector>

#include "engine/core/grid.hpp"

namespace levelsmith {

struct Move {
  /// The id of the piece that moves; 0 in a game with one player.
  int actor = 0;
  Direction direction = Direction::up;

  friend bool operator==(Move, Move) = default;
};

using Moves = std::vector<Move>;

}  // namespace levelsmith
