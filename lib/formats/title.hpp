#pragma once

#include <string_view>

// Tells the rows of boards from the words around them. All of these take trimmed lines.
namespace levelsmith {

/// Whether a line that could begin a board does, perhaps with a typo, or is words. `below` is the line under
/// it, if that could be a row. In doubt it is a row: that gives an error, where a title would hide one.
bool begins_board(std::string_view text, std::string_view below, bool expects_board);

bool is_heading(std::string_view text);
bool is_underline(std::string_view text);

/// Without the marks of a heading, comment, list item or link around it. Empty if there are no words.
std::string_view title_of(std::string_view text);

/// Whether the start of a file holds a link, a board or a `game:` line.
bool shows_a_level(std::string_view start_of_file);

}  // namespace levelsmith
