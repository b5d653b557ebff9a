#pragma once

#include <vector>

#include "engine/core/board.hpp"
#include "engine/game/flaw.hpp"

namespace levelsmith::snakebird {

/// Limits, overlaps, broken bodies, exits, portals and rest.
Flaws check_structure(const Board& board, bool classic);

/// The birds and blocks that nothing holds, on a board without overlaps.
std::vector<const Piece*> unheld_pieces(const Board& board);

}  // namespace levelsmith::snakebird
