#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace levelsmith {

inline constexpr char32_t replacement_character = 0xfffd;

struct Character {
  /// The replacement character for a byte that is not UTF-8.
  char32_t code = 0;
  std::string_view bytes;
};

/// Removes the first character from text that is not empty.
Character take_character(std::string_view& text);

int count_characters(std::string_view text);

/// With the replacement character for each byte that is not UTF-8.
std::string valid_utf8(std::string_view text);

/// Control characters, and those that reorder or break a line, are spelt out as `\x1b` or `\u202e`.
std::string terminal_safe(std::string_view text);

/// The columns that terminal-safe text fills.
int display_width(std::string_view text);

/// Makes text terminal-safe, and cuts it to `width` columns with an ellipsis if it is wider.
std::string shortened(std::string_view any_text, int width);

/// Terminal-safe text, followed by spaces up to `width` columns.
std::string padded(std::string_view text, int width);

/// Text for an XML or HTML element or quoted attribute. What XML cannot hold is spelt out.
std::string xml_escaped(std::string_view text);

/// Without blanks at the ends; no-break spaces and byte-order marks count as blanks.
std::string_view trimmed(std::string_view text);
std::string_view trimmed_right(std::string_view text);

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

/// The same for texts that differ only in letter case or Unicode form. Text that is not UTF-8 stays as it is.
std::string folded(std::string_view text);

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

/// Empty unless the text is all digits, and the number fits.
std::optional<int> whole_number(std::string_view text);

/// "1 move", "2 moves".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace levelsmith
