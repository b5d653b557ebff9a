#pragma once

#include "games/designer.hpp"

namespace levelsmith::snakebird {

/// `Designer::stretch`, for one bird with few states on a small board that has no block or portal.
std::optional<Stretch> move_exit_farthest(const Brief& brief, Board& board);

}  // namespace levelsmith::snakebird
