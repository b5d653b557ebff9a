#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelsmith {

class FileFormat;

/// Bytes of a file.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct KeySpan {
  /// As a level file calls it.
  std::string name;
  /// From the key to the end of its value, without a comment.
  Span whole;
  Span value;
};

/// Where a reader found the parts of a level, so that its format can change them and nothing else.
struct TextLayout {
  const FileFormat* format = nullptr;
  /// The record, link or document that holds the level; in a collection, its board and the text below.
  Span whole;
  /// Among the levels of a document, from 0.
  std::size_t index = 0;
  /// The line that counts a contest's cases, or names a table's columns.
  Span heading;
  /// The words that name the level, unless they are a comment, which is left alone.
  std::optional<Span> title;
  std::optional<Span> size;
  std::vector<KeySpan> keys;
  /// Somewhere in the line that further keys go next to.
  std::size_t key_line = 0;
  /// Without their indentation and comments.
  std::vector<Span> rows;
  /// Between the cells of a row, if they stand apart, and how many empty ones come before the board.
  char separator = 0;
  std::size_t margin = 0;

  /// Null if there is none.
  [[nodiscard]] const KeySpan* find_key(std::string_view name) const {
    const auto found = std::ranges::find(keys, name, &KeySpan::name);
    return found != keys.end() ? &*found : nullptr;
  }
};

}  // namespace levelsmith
