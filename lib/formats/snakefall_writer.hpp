#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/game/level.hpp"

namespace levelsmith {

/// Why no Snakefall link can hold the puzzle, if none can.
std::optional<std::string> snakefall_obstacle(const Level& level);

/// With a replay if there are moves. Snakefall plays it by the rules of `snakebird-classic`, whatever the
/// level's own. Throws `InputError` for an obstacle.
std::string snakefall_link(const Level& level, std::span<const Move> moves = {});

}  // namespace levelsmith
