#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/draft.hpp"

// Each of these takes from the reader the lines that belong together, and leaves the one after them.
namespace levelsmith {

/// The rows of a size line's board, when each is exactly as long as it says and they all end alike.
/// Otherwise it returns nothing, and the reader has to be rewound.
std::optional<BoardText> take_clean_rows(Size size, LineReader& lines);

/// The next line that is no comment, if it could be a row. This alone takes nothing.
std::string_view row_below(LineReader& lines);

/// The line that `show` puts below a title, if it comes next: `GAME 3x6 · par 4 · by Ann`.
bool gather_caption(LineReader& lines, Draft& draft);

/// The rows after the draft's first, without comments.
void gather_rows(LineReader& lines, Draft& draft);

/// Keys straight below a board are that board's, unless they stand straight above another.
void gather_keys_below(LineReader& lines, Draft& draft);

/// The link's content, with the lines that continue it: Snakefall's long form, or a link wrapped in a mail.
std::string gather_link(const Link& link, LineReader& lines);

}  // namespace levelsmith
