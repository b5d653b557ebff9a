#include "formats/read/line_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "formats/read/syntax.hpp"

namespace levelsmith {

namespace {

/// Most texts are one small level; a long one works up to reads that are large, yet stay in the cache.
constexpr std::size_t first_capacity = std::size_t{2} << 10;
constexpr std::size_t steady_capacity = std::size_t{96} << 10;
/// Numbering stops here, which leaves room to add a board's rows.
constexpr int last_line_number = 2'000'000'000;
constexpr std::string_view byte_order_mark = "\ufeff";

/// Chat programs let a fence share its line with the first or last row.
std::string_view without_joined_fence(std::string_view text) {
  constexpr std::string_view fence = "```";
  if (text.find_first_not_of('`') == std::string_view::npos) return text;
  if (text.starts_with(fence)) {
    const std::string_view rest = trimmed(text.substr(text.find_first_not_of('`')));
    const bool names_language =
        rest.front() == '{' ||
        (rest.find_first_of(".#|@<>^:") == std::string_view::npos && !is_digit(rest.front()));
    if (names_language) return text;
    text = rest;
  }
  if (text.ends_with(fence) && text.find(':') == std::string_view::npos) {
    text = trimmed(text.substr(0, text.size() - fence.size()));
  }
  return text;
}

/// A spreadsheet puts quotes round a key's cell if it holds a comma, and some round every cell.
std::string_view without_cell_quotes(std::string_view text) {
  if (!text.starts_with('"')) return text;
  const std::size_t end = text.find('"', text.find_last_not_of(sheet_padding));
  const std::string_view cell = end != std::string_view::npos ? text.substr(1, end - 1) : "";
  const auto pair = split_key(cell);
  const bool is_one_cell =
      std::ranges::count(cell, '"') % 2 == 0 && cell.find("\",\"") == std::string_view::npos;
  return pair && is_one_cell && std::ranges::count(level_keys, pair->key) > 0 ? cell : text;
}

Line split_indent(std::string_view bytes, int number, std::size_t offset) {
  const std::string_view whole =
      bytes.substr(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  const std::string_view text = without_cell_quotes(without_joined_fence(trimmed(whole)));
  return {text, whole.substr(0, text.data() - whole.data()), number, offset + (text.data() - bytes.data())};
}

}  // namespace

Place Line::place_of(std::string_view part) const {
  return {number, 1 + count_characters(indent) + count_characters(text.substr(0, part.data() - text.data()))};
}

Span Line::span_of(std::string_view part) const {
  const std::size_t begin = offset + (part.data() - text.data());
  return {begin, begin + part.size()};
}

LineReader::LineReader(ByteSource source) : source_(std::move(source)) {}

std::optional<Line> LineReader::next() {
  std::size_t length = 0;
  do {
    const std::string_view rest = unread();
    while (length < rest.size() && rest[length] != '\n' && rest[length] != '\r') ++length;
  } while (length == unread().size() && read_more());
  if (unread().empty()) return std::nullopt;

  // A line ends in LF, CR or CRLF, or in CRCRLF once a file has been converted twice.
  const std::string_view bytes = ahead(length + 3);
  const std::string_view ending = bytes.substr(length);
  const std::size_t ending_size = ending == "\r\r\n" ? 3 : ending.starts_with("\r\n") ? 2 : 1;
  const std::size_t start = offset();
  skip(std::min(length + ending_size, bytes.size()), 1);
  return split_indent(bytes.substr(0, length), position_.lines_before, start);
}

std::optional<Line> LineReader::peek() {
  const Mark here = mark();
  const auto line = next();
  rewind(here);
  return line;
}

std::optional<Line> LineReader::next_past_blanks() {
  auto line = next();
  while (line && line->text.empty()) line = next();
  return line;
}

std::optional<Line> LineReader::peek_past_blanks() {
  const Mark here = mark();
  const auto line = next_past_blanks();
  rewind(here);
  return line;
}

std::string_view LineReader::ahead(std::size_t bytes) {
  while (unread().size() < bytes && read_more()) continue;
  return unread().substr(0, bytes);
}

void LineReader::skip(std::size_t bytes, int lines) {
  position_ = {position_.offset + bytes, std::min(position_.lines_before + lines, last_line_number)};
}

void LineReader::forget() {
  forgotten_ += position_.offset;
  begin_ += std::exchange(position_.offset, 0);
  retired_.clear();
}

std::string_view LineReader::unread() const {
  return std::string_view(buffer_.get(), end_).substr(begin_ + position_.offset);
}

bool LineReader::read_more() {
  if (ended_) return false;
  const std::size_t kept = end_ - begin_;
  if (kept >= max_level_bytes) {
    throw LevelTooLong(fmt::format("no level ends within {} MiB, so the rest of the file is not read",
                                   max_level_bytes >> 20));
  }
  if (end_ == capacity_) {
    capacity_ =
        std::clamp(2 * kept, std::clamp(8 * capacity_, first_capacity, steady_capacity), max_level_bytes);
    // NOLINTNEXTLINE(*-avoid-c-arrays): see Buffer.
    Buffer fresh = std::make_unique_for_overwrite<char[]>(capacity_);
    std::copy_n(buffer_.get() + begin_, kept, fresh.get());
    retired_.push_back(std::exchange(buffer_, std::move(fresh)));
    begin_ = 0;
    end_ = kept;
  }
  const std::size_t count = source_({buffer_.get() + end_, capacity_ - end_});
  end_ += count;
  ended_ = count == 0;
  return !ended_;
}

}  // namespace levelsmith
