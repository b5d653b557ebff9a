#include "games/registry.hpp"

#include <array>

#include "games/laser_maze/laser_maze.hpp"
#include "games/snakebird/snakebird.hpp"
#include "games/sokoban/sokoban.hpp"

namespace levelsmith {

Games all_games() {
  static const std::array<const Game*, 4> games{&laser_maze::game(), &snakebird::game(false),
                                                &snakebird::game(true), &sokoban::game()};
  return games;
}

}  // namespace levelsmith
