#include "formats/gathering.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "engine/core/text.hpp"
#include "formats/line_kind.hpp"
#include "formats/spacing.hpp"
#include "formats/tiles.hpp"
#include "formats/title.hpp"
#include "games/registry.hpp"

namespace levelsmith {

namespace {

constexpr std::size_t most_keys_below = 100;

bool could_be_row(const std::optional<Line>& line) {
  return line && kind_of_line(line->text) == LineKind::other;
}

/// A size line allows blank lines among the rows.
bool more_rows_follow_blanks(LineReader& lines, const Draft& draft) {
  if (!draft.size || std::cmp_greater_equal(draft.rows.size(), draft.size->size.rows)) return false;
  const auto line = lines.peek_past_blanks();
  return line && could_be_row(line) && begins_board(line->text, draft.rows.back().text, false);
}

/// Past the announced rows come the next file's count, or words.
bool is_past_announced_rows(const Line& line, LineReader& lines, const Draft& draft) {
  if (!draft.size || std::cmp_less(draft.rows.size(), draft.size->size.rows)) return false;
  if (!parse_count_line(line.text)) return !begins_board(line.text, draft.rows.back().text, false);
  const auto after = lines.peek_past_blanks();
  return after && parse_size_line(after->text);
}

/// As `s0 ?7&6 /` does.
bool starts_like_object(std::string_view text) {
  const std::size_t mark = text.find('?');
  return text.starts_with("#replay=") ||
         (mark != std::string_view::npos && mark > 0 && whole_number(trimmed(text.substr(1, mark - 1))));
}

/// Whether the line is the next part of a link that a mail program broke, rather than a title below a whole
/// one.
bool continues_wrapped_link(std::string_view link, std::string_view text) {
  const auto is_link_character = [](char c) {
    return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') ||
           std::string_view("*&?/#=").find(c) != std::string_view::npos;
  };
  if (!std::ranges::all_of(text, is_link_character) || text.starts_with("**") || text.starts_with("//"))
    return false;
  const auto has = [&](std::string_view marks) {
    return text.find_first_of(marks) != std::string_view::npos;
  };
  const std::size_t replay = link.find('#');
  if (replay == std::string_view::npos) {
    return link.ends_with('/') ? starts_like_object(text) : has("*&/") || parse_count_line(text);
  }
  if (link.find('&', replay) == std::string_view::npos) return has("&");
  const bool is_only_moves = text.find_first_not_of("udlr0123456789") == std::string_view::npos;
  return has("*") || (is_only_moves && !parse_count_line(text));
}

}  // namespace

std::optional<BoardText> take_clean_rows(Size size, LineReader& lines) {
  if (std::min(size.rows, size.cols) < 1 || std::max(size.rows, size.cols) > max_board_side)
    return std::nullopt;
  const std::size_t rows = size.rows;
  const std::size_t cols = size.cols;
  const std::size_t stride = lines.ahead(cols + 2).ends_with("\r\n") ? cols + 2 : cols + 1;
  const std::string_view block = lines.ahead(rows * stride);
  if (block.size() < rows * stride) return std::nullopt;

  BoardText text{size, std::string(rows * cols, '\0')};
  for (std::size_t row = 0; row < rows; ++row) {
    const char* from = block.data() + row * stride;
    if (from[cols] != block[cols] || from[stride - 1] != '\n') return std::nullopt;
    std::memcpy(text.cells.data() + row * cols, from, cols);
  }
  lines.skip(block.size(), size.rows);
  const auto after = lines.peek();
  if (after && !after->text.empty() && !parse_size_line(after->text)) return std::nullopt;
  return text;
}

std::string_view row_below(LineReader& lines) {
  constexpr int most_comments = 20;
  const LineReader::Mark here = lines.mark();
  auto line = lines.next();
  for (int left = most_comments; left > 0 && line && is_comment(line->text); --left) line = lines.next();
  lines.rewind(here);
  return line && could_be_row(line) ? without_comment(line->text) : "";
}

bool gather_caption(LineReader& lines, Draft& draft) {
  constexpr std::string_view dot = " · ";
  const auto line = lines.peek();
  if (!line || !draft.keys.empty()) return false;
  const std::string_view first = line->text.substr(0, line->text.find(dot));
  const std::string_view game = first.substr(0, first.find(' '));
  if (find_game(game) == nullptr || !parse_size_line(trimmed(first.substr(game.size())))) return false;
  draft.add_key("game", std::string(game), line->number);
  std::string_view rest = line->text.substr(first.size());
  for (const auto& [mark, key] :
       {std::pair<std::string_view, const char*>{" · by ", "author"}, {" · par ", "par"}}) {
    const std::size_t at = rest.find(mark);
    if (at != std::string_view::npos)
      draft.add_key(key, std::string(rest.substr(at + mark.size())), line->number);
    rest = rest.substr(0, at);
  }
  lines.next();
  return true;
}

void gather_rows(LineReader& lines, Draft& draft) {
  while (true) {
    const LineReader::Mark before = lines.mark();
    auto line = lines.next();
    if (line && line->text.empty() && more_rows_follow_blanks(lines, draft)) {
      while (line && line->text.empty()) line = lines.next();
    }
    if (!line || !could_be_row(line) || is_past_announced_rows(*line, lines, draft)) {
      lines.rewind(before);
      return;
    }
    line->text = without_comment(line->text);
    if (!line->text.empty() && draft.rows.size() <= max_board_side) draft.rows.push_back(*line);
  }
}

void gather_keys_below(LineReader& lines, Draft& draft) {
  const LineReader::Mark below_board = lines.mark();
  std::vector<Line> keys;
  auto line = lines.peek();
  for (; line && kind_of_line(line->text) == LineKind::key && keys.size() < most_keys_below;
       line = lines.peek()) {
    keys.push_back(*line);
    lines.next();
  }
  if (!line || kind_of_line(line->text) == LineKind::blank || line->text == "```") {
    draft.keys.insert(draft.keys.end(), keys.begin(), keys.end());
  } else {
    lines.rewind(below_board);
  }
}

std::string gather_link(const Link& link, LineReader& lines) {
  std::string content(link.content);
  if (link.format != Format::snakefall) return content;
  const bool may_be_long_form = link.whole.data() == link.content.data();
  bool has_replay = content.find('#') != std::string::npos;
  for (int last_line = lines.mark().lines_before;;) {
    const auto line = may_be_long_form ? lines.peek_past_blanks() : lines.peek();
    const LineKind kind = line ? kind_of_line(line->text) : LineKind::blank;
    if (!line || (kind != LineKind::other && kind != LineKind::size)) break;
    const bool is_unfinished = !has_replay && !content.ends_with('/');
    const bool is_adjacent = line->number == last_line + 1;
    if (!(may_be_long_form && (is_unfinished || starts_like_object(line->text))) &&
        !(is_adjacent && continues_wrapped_link(content, line->text))) {
      break;
    }
    // A break inside a run would split it, and only the long form is without runs.
    const std::string_view end =
        std::string_view(content).substr(std::max<std::size_t>(content.size(), 2) - 2);
    if (may_be_long_form && !has_replay && end.find('*') == std::string_view::npos) {
      content.append(line->number - last_line, '\n').append(line->indent.size(), ' ');
    }
    content += line->text;
    has_replay = has_replay || line->text.find('#') != std::string_view::npos;
    last_line = line->number;
    for (auto taken = lines.next(); taken && taken->text.empty();) taken = lines.next();
  }
  return content;
}

}  // namespace levelsmith
