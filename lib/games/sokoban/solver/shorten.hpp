#pragma once

#include "engine/graph/budget.hpp"
#include "games/sokoban/solver/maze.hpp"

namespace levelsmith::sokoban_solver {

/// What a solution should have the fewest of. The other breaks ties.
enum class Measure : std::uint8_t { moves, pushes };

/// The best solution that keeps near the given one, again and again, and ever less near while there is time.
Shifts shortened(Shifts pushes, const Maze& maze, Measure measure, const Budget& budget);

}  // namespace levelsmith::sokoban_solver
