#pragma once

#include "games/brief.hpp"

namespace levelsmith::laser_maze {

int count_turrets(const Board& board);

bool draw_maze(const Brief& brief, Random& random, Board& board);
bool mutate_maze(const Brief& brief, Random& random, Board& board);

}  // namespace levelsmith::laser_maze
