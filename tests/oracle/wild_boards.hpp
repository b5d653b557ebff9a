#pragma once

#include "engine/core/board.hpp"
#include "engine/core/random.hpp"
#include "engine/game/game.hpp"

namespace levelsmith::oracle {

/// A board that no designer would make, to reach the corners of the rules: widths around the word boundaries,
/// one-cell and tangled birds, scattered blocks, and pieces on exits and portals. A large Snakebird board is
/// solid ground around one small pocket, so that its states stay few.
Board wild_board(const Game& game, Random& random);

}  // namespace levelsmith::oracle
