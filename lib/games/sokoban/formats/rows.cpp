#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/core/text.hpp"
#include "formats/save/level_lines.hpp"
#include "games/sokoban/formats/formats.hpp"
#include "games/sokoban/sokoban.hpp"

namespace levelsmith::sokoban {
namespace {

constexpr std::string_view typed_tiles = "#@+$*. -_";
constexpr std::string_view letter_tiles = "pPbB";
constexpr std::string_view letter_meanings = "@+$*";

bool is_among(char character, std::string_view set) {
  return set.find(character) != std::string_view::npos;
}

bool is_foreign(char character) {
  // Web pages keep a row's spacing with no-break spaces.
  return !is_among(character, typed_tiles) && !is_among(character, letter_tiles) &&
         !is_among(character, "\u00a0");
}

/// With `|` between rows. Empty unless the text is all tiles and run lengths. It stops growing once it is
/// larger than any board.
std::optional<std::string> expanded(std::string_view text) {
  constexpr std::size_t most_cells = 20'000;
  std::string cells;
  // Where each open group starts, and how often it stands.
  std::vector<std::pair<std::size_t, int>> groups;
  while (!text.empty()) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const int count = digits == 0 ? 1 : whole_number(text.substr(0, digits)).value_or(0);
    if (count == 0 || digits == text.size()) return std::nullopt;
    const char mark = text[digits];
    text.remove_prefix(digits + 1);
    if (mark != ')') groups.emplace_back(cells.size(), count);
    if (mark == '(') continue;
    if (mark == ')' ? groups.empty() || digits > 0 : is_foreign(mark) && mark != '|') return std::nullopt;
    if (mark != ')') cells += mark;
    const std::string group = cells.substr(groups.back().first);
    for (int left = groups.back().second; left > 1 && !group.empty() && cells.size() < most_cells; --left)
      cells += group;
    groups.pop_back();
  }
  return groups.empty() ? std::optional(cells) : std::nullopt;
}

/// A comment may follow a row, but `# pb #` is none.
std::string_view row_text(std::string_view text, const Syntax& syntax) {
  return expanded(text) ? text : syntax.without_comment(text);
}

bool holds_player(const Line& row) {
  return row.text.find_first_of("@+pP") != std::string_view::npos;
}

/// Takes the lines of dashes ahead if they lead to the rows of another player. Otherwise they are empty rows.
bool take_divider(Input& input) {
  LineReader& lines = input.lines;
  const LineReader::Mark above = lines.mark();
  for (int left = max_board_side; left > 0 && is_dashes(lines.peek().value_or(Line{}).text); --left)
    lines.next();
  const LineReader::Mark below = lines.mark();
  bool divides = false;
  for (int left = max_board_side; left > 0 && !divides; --left) {
    Line row = lines.next().value_or(Line{});
    row.text = row_text(row.text, input.syntax);
    if (!is_row(row.text)) break;
    divides = holds_player(row);
  }
  lines.rewind(divides ? below : above);
  return divides;
}

std::string translated(std::string cells, std::string_view from, std::string_view to) {
  for (char& cell : cells) {
    if (is_among(cell, from)) cell = to[from.find(cell)];
  }
  return cells;
}

/// Without run lengths or letters for tiles.
std::string plain_cells(std::string_view row) {
  return translated(expanded(row).value_or(std::string(row)), letter_tiles, letter_meanings);
}

std::string run_lengths(std::string_view row) {
  std::string packed;
  while (!row.empty()) {
    const std::size_t run = std::min(row.find_first_not_of(row.front()), row.size());
    packed += (run > 1 ? std::to_string(run) : "") + (row.front() == ' ' ? '-' : row.front());
    row.remove_prefix(run);
  }
  return packed;
}

struct RowsFormat final : FileFormat {
  RowsFormat() : FileFormat({.noun = "a level file"}) {}

  std::optional<std::vector<Entry>> read(const Line& line, Draft& draft, Input& input) const override {
    const Game* named = named_game(draft, input);
    const bool is_underline = draft.last_words_line == line.number - 1 && is_dashes(line.text);
    if ((named != nullptr && named != &game()) || draft.size || is_underline) return std::nullopt;
    const bool is_promised = named != nullptr && draft.promises_board && is_row(line.text);
    if (!is_promised && !starts_board(line, input)) return std::nullopt;
    draft.begin_at(line);
    draft.layout.format = this;
    draft.layout.key_line = line.offset;
    add_rows(take_rows(line, input), draft);
    gather_keys_below(draft, input);
    return std::vector{entry_of_board(draft, input)};
  }

  void rewrite(const Entry& entry, const Change& change, TextEdit& text) const override {
    if (change.level.game != &game()) return level_format().rewrite(entry, change, text);
    rewrite_keys(*entry.layout, change, text);
    if (change.redraws) rewrite_rows(entry, change.level, text);
  }
};

}  // namespace

bool is_dashes(std::string_view text) {
  return !text.empty() && text.find_first_not_of('-') == std::string_view::npos;
}

bool is_row(std::string_view text) {
  if (text.empty()) return false;
  if (text.find(wall) == std::string_view::npos)
    return text.find_first_not_of(typed_tiles) == std::string_view::npos;
  if (expanded(text)) return true;
  const std::size_t first = text.find_first_not_of("-_ ");
  return text[first] == wall && text[text.find_last_not_of("-_ ")] == wall &&
         text.find_first_of(",;") == std::string_view::npos &&
         3 * std::ranges::count_if(text, is_foreign) <= std::ssize(text);
}

std::vector<Line> take_rows(Line first, Input& input) {
  first.text = row_text(first.text, input.syntax);
  std::vector<Line> rows{first};
  while (auto line = input.lines.peek()) {
    const bool starts_dashes =
        is_dashes(line->text) && !is_dashes(rows.back().text) && rows.size() <= max_board_side;
    if (starts_dashes && std::ranges::any_of(rows, holds_player) && take_divider(input)) break;
    const bool is_comment = line->text.starts_with("//");
    const LineReader::Mark above = input.lines.mark();
    input.lines.next();
    line->text = row_text(line->text, input.syntax);
    const bool is_among_rows = (is_comment || line->text.starts_with(wall)) &&
                               is_row(input.lines.peek().value_or(Line{}).text) &&
                               (is_comment || (rows.size() > 1 && std::ranges::count(line->text, wall) > 1) ||
                                line->text.size() >= rows.back().text.size());
    if (!is_row(line->text) && !is_among_rows) {
      input.lines.rewind(above);
      break;
    }
    if (!is_comment && rows.size() <= max_board_side) rows.push_back(*line);
  }
  return rows;
}

bool starts_board(const Line& line, Input& input) {
  if (!is_row(row_text(line.text, input.syntax))) return false;
  const LineReader::Mark here = input.lines.mark();
  std::string cells;
  const std::vector<Line> rows = take_rows(line, input);
  for (const Line& row : rows) cells += expanded(row.text).value_or(std::string(row.text));
  const std::string_view below = input.lines.peek().value_or(Line{}).text;
  input.lines.rewind(here);
  // The rest of another game's board.
  if (below.find_first_of(input.syntax.goal_letters) != std::string_view::npos &&
      input.syntax.is_unmistakable_row(below, {}))
    return false;
  const auto has = [&](std::string_view tiles) { return cells.find_first_of(tiles) != std::string::npos; };
  const auto height = std::ssize(rows) + std::erase(cells, '|');
  if (game().notation().likeness(cells) == Likeness::certain) return true;
  if (!has("#") || std::ranges::any_of(cells, is_foreign)) return false;
  // A board in letters, or one that lacks its boxes, could be no other game's; nor could any in a file so
  // named.
  return has("pP") || (has("@+") && has(" -_") && !has("bB")) ||
         (has("@+.bB") && height > 2 && xsb_format().names(input.file));
}

void add_rows(const std::vector<Line>& rows, Draft& draft) {
  for (const Line& row : rows) {
    draft.layout.rows.push_back(row.span());
    const std::string cells = plain_cells(row.text);
    std::size_t from = 0;
    do {
      const std::size_t end = std::min(cells.find('|', from), cells.size());
      // The indentation has to stand straight before the text.
      Line line = draft.keep(std::string(row.indent).append(cells, from, end - from), row.number);
      line = {line.text.substr(row.indent.size()), line.text.substr(0, row.indent.size()), row.number};
      draft.rows.push_back(line);
      from = end + 1;
    } while (from < cells.size() && draft.rows.size() <= max_board_side);
  }
}

Entry entry_of_board(Draft& draft, Input& input) {
  draft.format = Format::of_game;
  if (draft.find_key("game") == nullptr)
    draft.add_field("game", std::string(game().name()), draft.start.line);
  return entry_of_rows(draft, input);
}

void rewrite_rows(const Entry& entry, const Level& level, TextEdit& text) {
  const std::vector<Span> spans = with_indentation(entry.layout->rows, text);
  std::string all;
  std::vector<std::string> plain;
  for (const Span span : spans) {
    all += text[span];
    plain.push_back(plain_cells(text[span]));
  }
  const auto has = [&](std::string_view marks) { return all.find_first_of(marks) != std::string::npos; };
  const bool shares_lines = std::ssize(spans) != entry.level.board.size.rows;
  std::vector<std::string> rows = ragged_like(plain, shares_lines ? Size{} : entry.level.board.size,
                                              game().notation().write(level.board));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!shares_lines && i < spans.size() && rows[i] == plain[i]) {
      rows[i] = text[spans[i]];
      continue;
    }
    if (has(letter_tiles) && is_among(wall, rows[i]))
      rows[i] = translated(rows[i], letter_meanings, letter_tiles);
    if (shares_lines) std::ranges::replace(rows[i], ' ', '-');
    if (has("0123456789")) rows[i] = run_lengths(rows[i]);
  }
  // Dashes straight below words would underline them.
  const std::size_t top = text.line_at(spans.front().begin).begin;
  if (is_dashes(rows.front()) && rows.front() != text[spans.front()] && !trimmed(text[{0, top}]).empty())
    std::ranges::replace(rows.front(), '-', '_');
  if (shares_lines) rows = {fmt::to_string(fmt::join(rows, "|"))};
  replace_rows(spans, rows, text);
}

const FileFormat& rows_format() {
  static const RowsFormat format;
  return format;
}

}  // namespace levelsmith::sokoban
