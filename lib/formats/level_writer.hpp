#pragma once

#include <string>

#include "engine/game/level.hpp"

namespace levelsmith {

/// A level in the level file format, ending in a newline. A blank line has to separate it from the next.
std::string level_text(const Level& level);

/// The board alone: its extra key lines, if it needs any, then its rows, each ending in a newline.
/// `parse_level(text, &game)` gives it back.
std::string board_text(const Game& game, const Board& board);

}  // namespace levelsmith
