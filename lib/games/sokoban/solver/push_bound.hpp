#pragma once

#include "games/sokoban/matching.hpp"
#include "games/sokoban/solver/maze.hpp"

namespace levelsmith::sokoban_solver {

/// The best matching of boxes to a maze's targets.
class PushBound : public sokoban::Matching {
 public:
  explicit PushBound(const Maze& maze) : Matching(maze.box_count(), maze.distances, maze.no_way) {}

  /// At least `no_way` if some box has no target left.
  int of(std::span<const Square> boxes) { return pushes(Maze::set_of(boxes)); }
};

}  // namespace levelsmith::sokoban_solver
