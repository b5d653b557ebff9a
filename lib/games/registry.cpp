#include "games/registry.hpp"

#include <array>

#include "games/laser_maze/laser_maze.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith {

Games all_games() {
  static const std::array<const Game*, 3> games{&laser_maze::game(), &snakebird::game(false),
                                                &snakebird::game(true)};
  return games;
}

}  // namespace levelsmith
