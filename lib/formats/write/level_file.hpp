#pragma once

#include <string>
#include <string_view>

#include "engine/game/level.hpp"
#include "engine/game/notation.hpp"

namespace levelsmith {

/// A level in the level file format, ending in a newline. A blank line has to separate it from the next.
std::string level_text(const Level& level);

/// The board alone: its extra key lines, if it needs any, then its rows, each ending in a newline.
std::string board_text(const Game& game, const Board& board);

/// The rows of a game whose empty cell is a blank, without those at their ends. Where that would lose an
/// empty row or an outer column, `-` stands for the blank.
std::string ragged_rows(const BoardText& drawn);

/// Most names stand in a level file as they are. The rest are written as JSON strings, and told apart by
/// having both the quotes and a backslash.
std::string encode_value(std::string_view text);
std::string decode_value(std::string_view value);

}  // namespace levelsmith
