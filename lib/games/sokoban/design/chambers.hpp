#pragma once

#include "engine/game/floor_plan.hpp"
#include "games/sokoban/room.hpp"

namespace levelsmith::sokoban {

/// The part of a spec's board that a room is to reach across: all within the outer wall, or the middle of
/// that where there is too little floor for it.
Enclosure frame_of(const BoardSpec& spec);

/// Turns the free cells into wall, and cuts about that much floor out of it: small chambers, joined to each
/// other and to any fixed floor by doors and short passages.
void cut_chambers(const BoardSpec& spec, Fold fold, int wanted_floor, Random& random, Board& board);

}  // namespace levelsmith::sokoban
