#include <algorithm>
#include <bitset>

#include "engine/core/text.hpp"
#include "formats/read/syntax.hpp"

namespace levelsmith {

namespace {

/// Counts of a line's characters.
struct Makeup {
  int length = 0;
  /// Tiles that are no letter or digit, and so are rare in words.
  int terrain = 0;
  /// No game's tiles.
  int foreign = 0;
  int spaces = 0;
  /// Of any script; digits and emoji too.
  int letters = 0;
  int distinct = 0;

  [[nodiscard]] bool is_mostly_terrain() const { return 2 * terrain >= length; }
  [[nodiscard]] bool is_mostly_foreign() const { return foreign >= 2 * terrain + 2; }
};

bool is_small_letter(char32_t code) {
  return code >= 'a' && code <= 'z';
}

bool could_be_in_word(char32_t code) {
  if (code < 0x80) return is_digit(static_cast<char>(code)) || is_small_letter(code | 0x20);
  const bool is_punctuation_or_drawing = code < 0xc0 || (code >= 0x2000 && code < 0x2600) || code == 0xff0e;
  return !is_punctuation_or_drawing;
}

Makeup makeup_of(std::string_view text, const Syntax& syntax) {
  Makeup makeup;
  std::bitset<256> seen;
  while (!text.empty()) {
    const char32_t code = take_character(text).code;
    const bool is_tile = code < 0x80 && syntax.is_tile(static_cast<char>(code));
    const bool is_letter = could_be_in_word(code);
    ++makeup.length;
    makeup.terrain += is_tile && !is_letter ? 1 : 0;
    makeup.foreign += is_tile ? 0 : 1;
    makeup.spaces += code == ' ' ? 1 : 0;
    makeup.letters += is_letter ? 1 : 0;
    seen.set(code % seen.size());
  }
  makeup.distinct = static_cast<int>(seen.count());
  return makeup;
}

bool starts_like_word(std::string_view text) {
  // A small v is how rows are written too.
  return text.size() >= 4 && text[0] >= 'A' && text[0] <= 'Z' && text[1] != 'v' && is_small_letter(text[1]) &&
         is_small_letter(text[2]);
}

/// A player and a goal, in either letter case.
bool is_smallest_board(std::string_view text, const Syntax& syntax) {
  return text.size() == 2 && std::ranges::any_of(syntax.candidates, [&](const Game* game) {
           const std::string tiles =
               game->about().tiles_of(Role::player) + game->about().tiles_of(Role::goal);
           return std::ranges::is_permutation(lower_case(text), lower_case(tiles));
         });
}

bool is_row_as_wide_as_next(std::string_view text, const Makeup& line, const Makeup& below,
                            const Syntax& syntax) {
  // As "Boxes" is, though it is one typo away from a row.
  const bool is_word = line.terrain == 0 && line.distinct >= 3 && starts_like_word(text);
  const bool is_phrase =
      line.distinct >= 4 && line.spaces > 0 && line.terrain == 0 && !is_digit(text.front());
  if (line.letters > 0 && below.spaces == 0 && (is_phrase || is_word)) return false;
  if (line.foreign == 0 || line.letters == 0) return true;
  if (syntax.is_heading(text) && line.foreign >= 2) return false;
  const bool both_in_other_tiles = below.is_mostly_foreign() && line.spaces + below.spaces == 0;
  if (both_in_other_tiles || (line.distinct <= 2 && line.length >= 3)) return true;
  return !line.is_mostly_foreign();
}

bool is_row_of_its_own_width(std::string_view text, const Makeup& line, const Makeup& below,
                             bool expects_board, const Syntax& syntax) {
  if (syntax.is_heading(text) || (line.foreign > 0 && starts_like_word(text))) return false;
  const bool is_alone = below.length == 0;
  if (line.is_mostly_terrain()) return true;
  if (line.foreign > 0) {
    const bool fits_but_for_typo = is_alone ? line.spaces == 0 : line.length == below.length + 1;
    return fits_but_for_typo && line.foreign == 1 && line.terrain > 0;
  }
  if (line.terrain > 0 || (is_alone && expects_board)) return true;
  // "Box" and "12" are made of tiles too.
  return (line.distinct == 1 || (is_alone && is_smallest_board(text, syntax))) && !parse_count_line(text);
}

bool is_row_above(std::string_view text, std::string_view below, bool expects_board, const Syntax& syntax) {
  const Makeup line = makeup_of(text, syntax);
  const Makeup next = makeup_of(below, syntax);
  return line.length == next.length ? is_row_as_wide_as_next(text, line, next, syntax)
                                    : is_row_of_its_own_width(text, line, next, expects_board, syntax);
}

}  // namespace

bool Syntax::begins_board(std::string_view text, std::string_view below, bool expects_board) const {
  text = without_comment(text);
  if (text.empty() || is_named_games_row(text)) return !text.empty();
  const auto spaced = spaced_row(text);
  const auto spaced_below = spaced_row(below);
  if (spaced_below) below = spaced_below->tiles;
  if (spaced) {
    const Makeup tiles = makeup_of(spaced->tiles, *this);
    if (spaced_below && tiles.foreign - tiles.spaces <= 1) return true;
    if (!below.empty() && text.find(coloured_empty_cell) != std::string_view::npos) return true;
    // Two cells are too few to tell a row from a heading such as "# 1".
    if ((tiles.length > 2 || spaced->separator != ' ') &&
        is_row_above(below.empty() ? trimmed(spaced->tiles) : spaced->tiles, below, expects_board, *this))
      return true;
  }
  if (is_row_above(text, below, expects_board, *this)) return true;
  // Tiles, with the empty cells left blank.
  const Makeup line = makeup_of(text, *this);
  return !below.empty() && line.foreign == line.spaces && line.terrain > 0 && line.letters <= line.terrain &&
         !is_heading(text);
}

bool Syntax::is_unmistakable_row(std::string_view text, std::string_view above) const {
  const Makeup line = makeup_of(text, *this);
  if (line.length < 2 || line.spaces > 0 || line.foreign > 1 + line.length / 10) return false;
  const auto has = [&](std::string_view tiles) {
    return text.find_first_of(tiles) != std::string_view::npos;
  };
  if (is_smallest_board(text, *this) ||
      (has(other_letters) && has(goal_letters) && line.terrain > line.foreign))
    return true;
  // Arrows and letters alone are as often HTML.
  if (!has(".#") && above.find_first_of(".#") == std::string_view::npos) return false;
  if (has(other_letters + goal_letters) && line.length >= 3 && line.is_mostly_terrain()) return true;
  // A list of decimals is no board.
  if (is_digit(text.front()) && text.find_first_not_of("0123456789.") == std::string_view::npos) return false;
  const Makeup first = makeup_of(above, *this);
  return first.length >= 2 && first.spaces == 0 && first.foreign <= 1 + first.length / 10 &&
         3 * (line.terrain + first.terrain) > line.length + first.length &&
         std::abs(line.length - first.length) <= 2 && (line.distinct > 1 || text.front() != above.front());
}

bool Syntax::is_heading(std::string_view text) const {
  const std::size_t marks = text.find_first_not_of('#');
  return marks >= 1 && marks <= 6 && text[marks] == ' ' &&
         !makeup_of(title_of(text), *this).is_mostly_terrain();
}

std::string_view title_of(std::string_view text) {
  const auto strip = [&](std::string_view before, std::string_view after) {
    if (text.size() < before.size() + after.size() || !text.starts_with(before) || !text.ends_with(after))
      return;
    text = trimmed(text.substr(before.size(), text.size() - before.size() - after.size()));
  };
  if (const std::size_t marks = text.find_first_not_of('#'); marks < text.size() && text[marks] == ' ') {
    text = trimmed(text.substr(marks));
  }
  for (const std::string_view mark : {"//", ";", "- ", "* "}) strip(mark, "");
  strip("[", "](");
  for (const std::string_view mark : {" <", " (", " -", ":", ","}) strip("", mark);
  strip("**", "**");
  for (std::string_view rest = text; !rest.empty();) {
    if (could_be_in_word(take_character(rest).code)) return text;
  }
  return {};
}

}  // namespace levelsmith
