#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/core/grid.hpp"

// What a line is, as far as the line alone can tell. All of these take trimmed text.
namespace levelsmith {

enum class LineKind : std::uint8_t {
  blank,
  fence,
  /// Of a key that level files have.
  key,
  link,
  /// `rows cols`
  size,
  /// One of snakebirdsolver's, `Level:` included.
  directive,
  /// A row, a title or commentary.
  other
};

LineKind kind_of_line(std::string_view text);

inline constexpr std::array<std::string_view, 5> level_keys{"game", "name", "author", "par", "solution"};

struct KeyValue {
  /// In lower case.
  std::string key;
  std::string_view value;
};

/// For a line that starts with one word and a colon.
std::optional<KeyValue> split_key(std::string_view text);

/// For a line of digits. A number too large for an `int` comes as the largest.
std::optional<int> parse_count_line(std::string_view text);
std::optional<Size> parse_size_line(std::string_view text);

}  // namespace levelsmith
