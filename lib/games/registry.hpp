#pragma once

#include <tuple>

#include "games/laser_maze/laser_maze.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith {

/// A new game is registered here, and nowhere else.
using RegisteredGames = std::tuple<LaserMaze, Snakebird, SnakebirdClassic>;

}  // namespace levelsmith
