#pragma once

#include "engine/game/board_spec.hpp"

namespace levelsmith::laser_maze {

int count_turrets(const Board& board);

bool draw_maze(const BoardSpec& spec, Random& random, Board& board);
bool mutate_maze(const BoardSpec& spec, Random& random, Board& board);

}  // namespace levelsmith::laser_maze
