#include "formats/save/level_lines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "formats/file_format.hpp"
#include "formats/write/level_file.hpp"

namespace levelsmith {
namespace {

/// What follows on the line, unless that is only a spreadsheet's padding.
std::string_view comment_after(Span span, const TextEdit& text) {
  const std::string_view rest = trimmed(text[{span.end, text.line_at(span.end).end}]);
  return rest.find_first_not_of(sheet_padding) == std::string_view::npos ? "" : rest;
}

/// A key with a comment stays, without its value: alone, the comment would become the level's title.
void remove_key(const KeySpan& key, TextEdit& text) {
  const bool is_in_caption = text[key.whole].starts_with(' ');
  if (is_in_caption) {
    text.replace(key.whole, "");
  } else if (comment_after(key.whole, text).empty()) {
    text.remove_lines(key.whole);
  } else {
    text.replace(
        {key.whole.begin + trimmed_right(text[{key.whole.begin, key.value.begin}]).size(), key.value.end},
        "");
  }
}

/// Gives the key's lines these values in turn, and returns those that are left over.
std::vector<std::string> set_values(const TextLayout& layout, std::string_view name,
                                    std::vector<std::string> values, TextEdit& text) {
  for (const KeySpan& key : layout.keys) {
    if (key.name != name) continue;
    if (values.empty()) {
      remove_key(key, text);
      continue;
    }
    const bool was_blank = key.value.begin == key.value.end;
    const bool follows_colon = was_blank && text[key.whole].ends_with(':');
    const bool meets_comment = was_blank && !follows_colon && !comment_after(key.whole, text).empty();
    text.replace(key.value, (follows_colon ? " " : "") + values.front() + (meets_comment ? " " : ""));
    values.erase(values.begin());
  }
  return values;
}

/// Further lines go below the key's last, or else above the board.
void set_lines(const TextLayout& layout, std::string_view name, std::vector<std::string> values,
               TextEdit& text) {
  std::size_t beside = layout.key_line;
  std::size_t at = text.line_at(beside).begin;
  for (const KeySpan& key : layout.keys) {
    if (key.name == name) at = text.next_line(beside = key.value.end);
  }
  std::string_view indent = text.indent_at(beside);
  if (!layout.rows.empty() && beside == layout.rows.front().begin)
    indent = text[{at, with_indentation(layout.rows, text).front().begin}];
  for (const std::string& value : set_values(layout, name, std::move(values), text))
    text.insert(at, fmt::format("{}{}: {}\n", indent, name, value));
}

std::vector<std::string> values_of(const std::vector<Extra>& extras, std::string_view key) {
  std::vector<std::string> values;
  for (const Extra& extra : extras) {
    if (extra.key == key) values.push_back(extra.value);
  }
  return values;
}

/// A row of one character a cell, in which the cells that stay keep their letter case.
std::string close_row(std::string_view typed, std::string_view before, std::string_view row) {
  std::string text;
  for (std::size_t col = 0; col < row.size(); ++col) {
    const std::string_view old = typed.empty() ? "" : take_character(typed).bytes;
    text += col < before.size() && before[col] == row[col] && !old.empty() ? old : row.substr(col, 1);
  }
  return text;
}

/// A row whose cells stand apart, with the margin, gaps, quotes and padding of `typed`.
std::string spread_row(std::string_view typed, std::string_view row, const TextLayout& layout,
                       bool has_blanks) {
  const char separator = layout.separator;
  const std::size_t first = typed.find_first_not_of(std::string{separator, ' '});
  const std::size_t gap_start = std::min(typed.find(separator, first), typed.size());
  const std::string_view rest = typed.substr(gap_start);
  const std::string gap =
      rest.empty() ? std::string(1, separator) : std::string(rest.substr(0, rest.find_first_not_of(' ', 1)));
  const std::string_view quote = first < typed.size() && typed[first] == '"' ? "\"" : "";
  const bool has_margin = separator != ' ' && separator != '\t';
  std::string text(has_margin ? layout.margin : 0, separator);
  for (std::size_t col = 0; col < row.size(); ++col)
    text.append(col > 0 ? gap : "").append(quote).append(1, row[col] == ' ' ? '-' : row[col]).append(quote);
  return has_blanks ? text
                    : text.append(typed.substr(typed.find_last_not_of(std::string{separator, ' '}) + 1));
}

/// Without an empty cell to show otherwise, blanks between tiles could be empty cells themselves.
bool can_stand_apart(const BoardText& drawn, const Game& game, char separator) {
  const bool shows_empty_tile = drawn.cells.find(game.notation().alphabet().front()) != std::string::npos;
  return separator != 0 && (separator != ' ' || (shows_empty_tile && !has_blank_tile(game)));
}

/// "3 6" or "3x6", with other numbers.
std::string size_like(std::string_view typed, Size size) {
  constexpr std::string_view digits = "0123456789";
  const std::size_t between = typed.find_first_not_of(digits);
  return fmt::format("{}{}{}{}", size.rows,
                     typed.substr(between, typed.find_first_of(digits, between) - between), size.cols,
                     typed.substr(typed.find_last_of(digits) + 1));
}

std::string with_plain_floor(std::string row) {
  std::ranges::replace_if(row, [](char cell) { return cell == '-' || cell == '_'; }, ' ');
  return std::string(trimmed_right(row));
}

}  // namespace

std::string key_lines(const Change& change) {
  std::string lines;
  for (const KeyChange& key : change.keys) lines += key_lines(key.name, key.value);
  return lines;
}

void rewrite_key(const TextLayout& layout, const KeyChange& key, TextEdit& text) {
  std::vector<std::string> values;
  if (!key.value.empty() || key.is_forced) values = split_lines(key_lines(key.name, key.value));
  for (std::string& line : values) line.erase(0, key.name.size() + 2);
  set_lines(layout, key.name, std::move(values), text);
}

bool rewrite_title(const TextLayout& layout, const KeyChange& key, TextEdit& text) {
  if (key.name != "name" || key.is_forced || !layout.title || layout.find_key("name") != nullptr ||
      encode_value(key.value) != key.value)
    return false;
  if (key.value.empty() && trimmed(text[text.line_at(layout.title->begin)]) == text[*layout.title]) {
    text.remove_lines(*layout.title);
  } else {
    text.replace(*layout.title, key.value);
  }
  return true;
}

void rewrite_keys(const TextLayout& layout, const Change& change, TextEdit& text) {
  for (const KeyChange& key : change.keys) {
    if (!rewrite_title(layout, key, text)) rewrite_key(layout, key, text);
  }
}

void refuse_new_keys(const TextLayout& layout, const Change& change) {
  for (const KeyChange& key : change.keys) {
    const bool has_place =
        layout.find_key(key.name) != nullptr || (key.name == "name" && layout.title && !key.is_forced);
    if (has_place || (key.value.empty() && !key.is_forced)) continue;
    throw InputError(
        key.name == "game"
            ? fmt::format("{} cannot hold this board as one of {}", layout.format->about.noun, key.value)
            : fmt::format("{} has no place for the level's {}", layout.format->about.noun, key.name));
  }
}

void rewrite_grid(const Entry& entry, const Level& level, TextEdit& text) {
  const TextLayout& layout = *entry.layout;
  const BoardText before = entry.level.game->notation().write(entry.level.board);
  const BoardText drawn = level.game->notation().write(level.board);
  const Game& keyed = drawn.extras.empty() ? *entry.level.game : *level.game;
  for (const std::string_view key : keyed.notation().extra_keys()) {
    if (values_of(before.extras, key) != values_of(drawn.extras, key))
      set_lines(layout, key, values_of(drawn.extras, key), text);
  }
  if (layout.size && before.size != drawn.size)
    text.replace(*layout.size, size_like(text[*layout.size], drawn.size));
  // Only the size tells such a first row from a fence.
  if (!layout.size && drawn.row(0) == tilde_fence && before.row(0) != tilde_fence)
    text.insert(text.line_at(layout.key_line).begin,
                fmt::format("{} {}\n", drawn.size.rows, drawn.size.cols));

  const bool has_blanks = has_blank_tile(*level.game);
  const bool is_spread = can_stand_apart(drawn, *level.game, layout.separator);
  const bool counts_indent = has_blanks && (!is_spread || layout.separator == '\t');
  const std::vector<Span> spans = counts_indent ? with_indentation(layout.rows, text) : layout.rows;
  std::vector<std::string> typed;
  typed.reserve(spans.size());
  for (const Span span : spans) typed.emplace_back(text[span]);
  if (has_blanks && !is_spread) return replace_rows(spans, ragged_like(typed, before.size, drawn), text);
  std::vector<std::string> rows;
  for (int row = 0; row < drawn.size.rows; ++row) {
    const std::string& model = typed[std::min<std::size_t>(row, typed.size() - 1)];
    if (row < before.size.rows && before.row(row) == drawn.row(row) && !has_blanks &&
        is_spread == (layout.separator != 0)) {
      rows.push_back(model);
    } else {
      rows.push_back(
          is_spread ? spread_row(model, drawn.row(row), layout, has_blanks)
                    : close_row(model, row < before.size.rows && layout.separator == 0 ? before.row(row) : "",
                                drawn.row(row)));
    }
  }
  replace_rows(spans, rows, text);
}

std::string spread_like(const TextLayout& other, const Level& level, const TextEdit& text) {
  const BoardText drawn = level.game->notation().write(level.board);
  if (!can_stand_apart(drawn, *level.game, other.separator)) return drawn_text(level);
  std::string lines;
  for (const auto& [key, value] : drawn.extras) lines += fmt::format("{}: {}\n", key, value);
  for (int row = 0; row < drawn.size.rows; ++row)
    lines += spread_row(text[other.rows.front()], drawn.row(row), other, has_blank_tile(*level.game)) + '\n';
  return lines;
}

std::vector<Span> with_indentation(std::vector<Span> rows, const TextEdit& text) {
  std::string_view margin = text.indent_at(rows.front().begin);
  for (const Span row : rows)
    margin = {margin.begin(), std::ranges::mismatch(margin, text.indent_at(row.begin)).in1};
  for (Span& row : rows) row.begin = text.line_at(row.begin).begin + margin.size();
  return rows;
}

std::vector<std::string> ragged_like(const std::vector<std::string>& typed, Size old_size,
                                     const BoardText& drawn) {
  char floor = ' ';
  for (const std::string& row : typed) {
    const std::size_t at = row.find_first_of("-_");
    if (at != std::string::npos && !with_plain_floor(row).empty()) floor = row[at];
  }
  std::vector<std::string> rows = split_lines(ragged_rows(drawn));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool may_stay =
        i < typed.size() && old_size.cols == drawn.size.cols && rows[i].find('-') == std::string::npos;
    if (may_stay && with_plain_floor(typed[i]) == rows[i]) {
      rows[i] = typed[i];
    } else if (floor != ' ') {
      std::ranges::replace_if(rows[i], [](char cell) { return cell == ' ' || cell == '-'; }, floor);
    }
  }
  return rows;
}

void replace_rows(const std::vector<Span>& old_rows, const std::vector<std::string>& rows, TextEdit& text) {
  for (std::size_t i = 0; i < old_rows.size(); ++i) {
    if (i < rows.size()) {
      text.replace(old_rows[i], rows[i]);
    } else if (comment_after(old_rows[i], text).empty()) {
      text.remove_lines(old_rows[i]);
    } else {
      // Below the board, it would name the next level.
      text.insert(text.line_at(old_rows[rows.size() - 1].end).end,
                  std::string(" ").append(comment_after(old_rows[i], text)));
      text.remove_lines(old_rows[i]);
    }
  }
  const Span last = old_rows.back();
  const std::string_view margin = text[{text.line_at(last.begin).begin, last.begin}];
  const bool closes_fence = comment_after(last, text).starts_with("```");
  for (std::size_t i = old_rows.size(); i < rows.size(); ++i)
    text.insert(closes_fence ? last.end : text.line_at(last.end).end, fmt::format("\n{}{}", margin, rows[i]));
}

}  // namespace levelsmith
