#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/puzzlescript/language/script.hpp"

namespace levelsmith::puzzlescript {

bool is_blank(char32_t c);
bool is_name_character(char32_t c);
char32_t to_lower(char32_t c);
std::string to_utf8(std::u32string_view text);
/// In quotes, and safe and short enough for a message.
std::string in_quotes(std::string_view text);

/// Walks a file's lines, in lower case, and steps over comments, which nest and may span lines.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  bool next_line();
  /// Moves to the next character that is neither blank nor in a comment. False at the end of the line.
  bool next_token();

  [[nodiscard]] int line() const { return line_; }
  /// Whether only comments stand before this token on its line.
  [[nodiscard]] bool starts_line() const { return starts_line_; }
  /// After `next_token` has failed: whether the line parts objects or levels. A line that ends in a comment
  /// does not, unless blanks follow the comment.
  [[nodiscard]] bool was_blank_line() const { return was_blank_; }
  /// The text of the last comment that opened and closed on this line, or nothing.
  [[nodiscard]] std::u32string_view comment() const { return comment_; }

  /// Where the next line starts, unless that is inside a comment.
  [[nodiscard]] std::optional<std::size_t> clean_break() const {
    return depth_ == 0 ? std::optional(next_offset_) : std::nullopt;
  }

  [[nodiscard]] std::size_t column() const { return column_; }
  [[nodiscard]] std::u32string_view whole_line() const { return characters_; }
  [[nodiscard]] std::u32string_view rest() const { return whole_line().substr(column_); }
  /// The rest up to a comment, without the blanks at its end.
  [[nodiscard]] std::u32string_view rest_before_comment() const;
  [[nodiscard]] std::u32string_view next_name() const;
  /// Up to a blank or one of `ends`.
  [[nodiscard]] std::u32string_view next_word(std::u32string_view ends) const;

  void skip(std::size_t count) { column_ += count; }
  std::string take(std::u32string_view next);

  /// Where some characters from here stand in the file, and their text in its own case.
  [[nodiscard]] SourceRange place(std::size_t count) const;
  [[nodiscard]] std::string spelling(std::size_t count) const;

  [[noreturn]] void fail(const std::string& cause) const { throw ScriptError(line_, cause); }

 private:
  void skip_comment();

  std::string_view text_;
  std::size_t next_offset_ = 0;
  int line_ = 0;
  std::u32string characters_;
  /// Of each character, and of the line's end.
  std::vector<std::size_t> offsets_;
  std::size_t column_ = 0;
  int depth_ = 0;
  bool has_token_ = false;
  bool starts_line_ = false;
  bool was_blank_ = false;
  std::u32string_view comment_;
};

}  // namespace levelsmith::puzzlescript
