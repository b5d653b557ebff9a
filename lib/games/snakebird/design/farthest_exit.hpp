#pragma once

#include "games/designer.hpp"

namespace levelsmith::snakebird {

/// `Designer::stretch`, for the boards with one exit that the lone bird's search takes.
std::optional<Stretch> move_exit_farthest(const Brief& brief, Board& board);

}  // namespace levelsmith::snakebird
