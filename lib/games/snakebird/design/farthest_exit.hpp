#pragma once

#include "engine/game/designer.hpp"

namespace levelsmith::snakebird {

/// `Designer::stretch`, for the boards with one exit that the lone bird's search takes.
std::optional<Stretch> move_exit_farthest(const BoardSpec& spec, Board& board);

}  // namespace levelsmith::snakebird
