#pragma once

#include <array>

#include "engine/game/catalog.hpp"
#include "games/laser_maze/laser_maze.hpp"
#include "games/puzzlescript/formats/source_format.hpp"
#include "games/snakebird/snakebird.hpp"
#include "games/sokoban/sokoban.hpp"

namespace levelsmith {

/// What a program starts from. All below it take the catalog as an argument.
inline Catalog built_in_games() {
  return Catalog(std::array<const Game*, 4>{&laser_maze::game(), &snakebird::game(false),
                                            &snakebird::game(true), &sokoban::game()},
                 {&puzzlescript::source_format()});
}

}  // namespace levelsmith
