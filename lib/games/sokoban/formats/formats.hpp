#pragma once

#include <string>
#include <string_view>

#include "formats/file_format.hpp"
#include "formats/read/draft.hpp"

namespace levelsmith::sokoban {

const FileFormat& xsb_format();
const FileFormat& slc_format();

/// A format that holds only Sokoban's levels.
struct CollectionFormat : FileFormat {
  using FileFormat::FileFormat;
  [[nodiscard]] std::optional<std::string> obstacle(const Level& level) const override;
};

// rows.cpp

/// An underline, a divider between boards, or an empty row.
bool is_dashes(std::string_view text);
/// Whether a trimmed line is a row of a board, perhaps with run lengths or a typo.
bool is_row(std::string_view text);
/// Whether a board of this game starts at the line, just taken, as far as its tiles tell.
bool starts_board(const Line& line, Input& input);
/// From the line, just taken, to the last row.
std::vector<Line> take_rows(Line first, Input& input);
/// The rows may have run lengths and letters for tiles.
Entry entry_of_published_rows(const std::vector<Line>& rows, Draft& draft, Input& input);

// text_between.cpp: what a collection has between its boards.

/// If only words stand between the line, just taken, and a board, takes them and notes the board's title.
bool take_text_above(const Line& line, Draft& draft, Input& input);
/// Takes what belongs to the board that has just been read.
void take_text_below(Draft& draft, Input& input);
/// Joins a `solution:` line, just taken, with the lines that it is wrapped over, if a board follows.
bool take_wrapped_solution(const Line& line, Draft& draft, Input& input);

}  // namespace levelsmith::sokoban
