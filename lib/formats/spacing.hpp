#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/draft.hpp"

// What people and spreadsheets put between and after the tiles of a row.
namespace levelsmith {

/// A comment starts the line or follows a blank: `//` and anything, or `;` or `# ` and words.
std::string_view without_comment(std::string_view text);
inline bool is_comment(std::string_view text) {
  return !text.empty() && without_comment(text).empty();
}

struct SpacedRow {
  /// With a blank for each empty cell before the last tile.
  std::string tiles;
  char separator = ' ';
};

/// Empty unless the text is single characters with blanks, tabs, commas or semicolons between them.
std::optional<SpacedRow> spaced_row(std::string_view text);

/// Closes up the rows if all are spaced, unless the blanks could be tiles. `game` is null if it is not known.
void close_up_rows(Draft& draft, const Game* game);

}  // namespace levelsmith
