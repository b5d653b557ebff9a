#pragma once

#include <string>
#include <string_view>

#include "engine/game/level.hpp"
#include "engine/game/notation.hpp"

namespace levelsmith {

/// A level in the level file format, ending in a newline. A blank line has to separate it from the next.
std::string level_text(const Level& level);

/// What `level_text` has below the level's keys.
std::string drawn_text(const Level& level);

/// One of the `level_keys`, as plain text; empty if the level lacks it.
std::string value_of(const Level& level, std::string_view key);
/// They end in a newline.
std::string key_lines(std::string_view key, const std::string& value);

/// The board alone: its extra key lines, if it needs any, then its rows, each ending in a newline.
std::string board_text(const Game& game, const Board& board);

/// The rows of a game whose empty cell is a blank, without those at their ends. Where that would lose an
/// empty row or an outer column, `-` stands for the blank.
std::string ragged_rows(const BoardText& drawn);

/// The value of a key that takes back what a title or a header would give.
inline constexpr std::string_view no_text = R"("")";

/// Most names stand in a level file as they are. The rest are written as JSON strings, and told apart by
/// having both the quotes and a backslash.
std::string encode_value(std::string_view text);
std::string decode_value(std::string_view value);

}  // namespace levelsmith
