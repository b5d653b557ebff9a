#pragma once

#include <optional>

#include "engine/core/board.hpp"

namespace levelsmith::laser_maze {

/// Mazes that fit in 128 bits, as generated ones mostly do, are searched in registers.
constexpr bool is_small(Size size) {
  return size.area() <= 128 && size.cols < 64;
}

/// The fewest moves, or nothing when the goal cannot be reached.
std::optional<int> shortest_in_small_maze(const Board& board);

struct Farthest {
  Cell cell;
  int moves = 0;
};

/// The cell that takes the most moves to reach: the best place for the goal, whose present place is ignored.
Farthest farthest_in_small_maze(const Board& board);

}  // namespace levelsmith::laser_maze
