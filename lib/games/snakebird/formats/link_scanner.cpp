#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "games/snakebird/formats/formats.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

void LinkScanner::advance() {
  if (left_ == 0) return;
  --left_;
  if (left_ == 0) load();
}

bool LinkScanner::take(std::string_view wanted) {
  LinkScanner ahead = *this;
  for (const char c : wanted) {
    if (ahead.peek() != c) return false;
    ahead.advance();
  }
  *this = ahead;
  return true;
}

void LinkScanner::expect(std::string_view wanted) {
  if (!take(wanted)) fail_expecting(fmt::format("'{}'", wanted));
}

int LinkScanner::number(std::string_view meaning) {
  if (!is_digit(peek())) fail_expecting(meaning);
  std::int64_t value = 0;
  for (; is_digit(peek()); advance()) {
    value = value * 10 + (peek() - '0');
    if (value > INT_MAX) fail("this number is too large");
  }
  return static_cast<int>(value);
}

void LinkScanner::fail_expecting(std::string_view wanted) const {
  if (at_end()) fail(fmt::format("the link is cut short: expected {}", wanted));
  fail(fmt::format("expected {}, not '{}'", wanted, terminal_safe({&current_, 1})));
}

void LinkScanner::load() {
  offset_ = std::min(text_.find_first_not_of(is_compressed_ ? " \t\r\n" : "", next_), text_.size());
  const std::string_view rest = text_.substr(offset_);
  if (rest.empty()) return;
  const bool is_run = is_compressed_ && rest.front() == '*';
  if (is_run && rest.size() < 3) fail("the link is cut short inside a run");
  const std::size_t count = is_run ? run_counts.find(rest[1]) : 0;
  if (count == std::string_view::npos) fail("'*' has to be followed by a letter or digit");
  left_ = is_run ? shortest_run + count : 1;
  current_ = rest[is_run ? 2 : 0];
  next_ = offset_ + (is_run ? 3 : 1);
}

Board LinkScanner::empty_board(Size size) const {
  if (Flaws flaws; !check_sides(size, max_side, flaws)) fail(flaws.front().message, flaws.front().code);
  return {size, std::string(size.area(), air)};
}

}  // namespace levelsmith::snakebird
