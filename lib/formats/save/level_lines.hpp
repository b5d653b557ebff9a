#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/game/notation.hpp"
#include "formats/save/change.hpp"

// Changes to a level that stands in lines of text, in the way that they were typed.
namespace levelsmith {

/// The change's keys, as a level file has them.
std::string key_lines(const Change& change);

/// Changes the keys that the level has where they stand, and adds the others above its board.
void rewrite_keys(const TextLayout& layout, const Change& change, TextEdit& text);
/// Gives one key that the level has its new value. A comment on its line stays.
void rewrite_key(const TextLayout& layout, const KeyChange& key, TextEdit& text);
/// Changes the level's title, if that is what names it and can go on doing so.
bool rewrite_title(const TextLayout& layout, const KeyChange& key, TextEdit& text);
/// Throws `InputError` for a key that would need a line of its own.
void refuse_new_keys(const TextLayout& layout, const Change& change);

/// The rows, the size line, and the keys that describe the board.
void rewrite_grid(const Entry& entry, const Level& level, TextEdit& text);

/// The `drawn_text` of a level, with its cells as far apart as those of another in the file.
std::string spread_like(const TextLayout& other, const Level& level, const TextEdit& text);

/// For rows whose indentation counts: with all of it but the margin that they share.
std::vector<Span> with_indentation(std::vector<Span> rows, const TextEdit& text);
/// The `ragged_rows` of a board, with floor spelt as in `typed`. A row that says the same stays as it is
/// there.
std::vector<std::string> ragged_like(const std::vector<std::string>& typed, Size old_size,
                                     const BoardText& drawn);
/// Rows come and go at the bottom, and comments stay.
void replace_rows(const std::vector<Span>& old_rows, const std::vector<std::string>& rows, TextEdit& text);

}  // namespace levelsmith
