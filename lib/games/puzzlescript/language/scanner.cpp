#include "games/puzzlescript/language/scanner.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "engine/core/text.hpp"

namespace levelsmith::puzzlescript {

bool is_blank(char32_t c) {
  if (c < 128) return c == ' ' || (c >= '\t' && c <= '\r');
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(c));
  return c == 0xfeff || (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

bool is_name_character(char32_t c) {
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(c));
  return c == '_' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
         (category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_NO);
}

char32_t to_lower(char32_t c) {
  return static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(c)));
}

std::string to_utf8(std::u32string_view text) {
  std::string result;
  for (const char32_t c : text) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    result.append(bytes.begin(),
                  bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(c), bytes.data()));
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  return "'" + shortened(text, 40) + "'";
}

bool Scanner::next_line() {
  if (next_offset_ > text_.size()) return false;
  std::size_t end = next_offset_;
  while (end < text_.size() && text_[end] != '\n' && text_[end] != '\r') ++end;
  characters_.clear();
  offsets_.clear();
  for (std::string_view bytes = text_.substr(next_offset_, end - next_offset_); !bytes.empty();) {
    offsets_.push_back(end - bytes.size());
    characters_.push_back(to_lower(take_character(bytes).code));
  }
  offsets_.push_back(end);
  next_offset_ = end + (text_.substr(end).starts_with("\r\n") ? 2 : 1);
  ++line_;
  column_ = 0;
  has_token_ = false;
  comment_ = {};
  return true;
}

void Scanner::skip_comment() {
  const bool opens_here = depth_ == 0;
  const std::size_t first = column_ + 1;
  while (column_ < characters_.size()) {
    const char32_t c = characters_[column_++];
    if (c == '(') ++depth_;
    if (c == ')' && --depth_ == 0) break;
  }
  if (opens_here && depth_ == 0) comment_ = whole_line().substr(first, column_ - 1 - first);
}

bool Scanner::next_token() {
  was_blank_ = false;
  while (true) {
    while (column_ < characters_.size() && is_blank(characters_[column_])) ++column_;
    if (column_ == characters_.size()) {
      was_blank_ = !has_token_ && depth_ == 0;
      return false;
    }
    if (depth_ > 0 || characters_[column_] == '(') {
      skip_comment();
      if (column_ == characters_.size()) return false;
    } else if (characters_[column_] == ')') {
      // The editor passes over a bracket that closes nothing, but what follows no longer starts the line.
      ++column_;
      has_token_ = true;
    } else {
      starts_line_ = !has_token_;
      has_token_ = true;
      return true;
    }
  }
}

std::u32string_view Scanner::rest_before_comment() const {
  std::u32string_view text = rest().substr(0, rest().find('('));
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::u32string_view Scanner::next_name() const {
  const std::u32string_view text = rest();
  return {text.begin(), std::ranges::find_if_not(text, is_name_character)};
}

std::u32string_view Scanner::next_word(std::u32string_view ends) const {
  const std::u32string_view text = rest();
  const auto is_end = [&](char32_t c) { return is_blank(c) || ends.find(c) != std::u32string_view::npos; };
  return {text.begin(), std::ranges::find_if(text, is_end)};
}

std::string Scanner::take(std::u32string_view next) {
  skip(next.size());
  return to_utf8(next);
}

SourceRange Scanner::place(std::size_t count) const {
  return {offsets_[column_], offsets_[column_ + count] - offsets_[column_]};
}

std::string Scanner::spelling(std::size_t count) const {
  const SourceRange range = place(count);
  return valid_utf8(text_.substr(range.offset, range.size));
}

}  // namespace levelsmith::puzzlescript
