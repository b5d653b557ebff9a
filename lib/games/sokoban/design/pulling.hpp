#pragma once

#include "engine/game/board_spec.hpp"

namespace levelsmith::sokoban {

/// Puts the boxes on the goals, and pulls them back to a start that is among the most pushes from the win,
/// or enough for the spec's fitting length, and in which they make a figure if they can. Only free cells
/// change. The board must have a player, whose room holds every goal and box. False if the boxes cannot all
/// be pulled.
bool pull_boxes_back(const BoardSpec& spec, Random& random, Board& board);

}  // namespace levelsmith::sokoban
