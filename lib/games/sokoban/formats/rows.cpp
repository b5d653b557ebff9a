#include <algorithm>
#include <optional>
#include <utility>

#include "engine/core/text.hpp"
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
  for (const Line& row : take_rows(line, input)) cells += expanded(row.text).value_or(std::string(row.text));
  const std::string_view below = input.lines.peek().value_or(Line{}).text;
  input.lines.rewind(here);
  // The rest of another game's board.
  if (below.find_first_of(input.syntax.goal_letters) != std::string_view::npos &&
      input.syntax.is_unmistakable_row(below, {}))
    return false;
  const auto has = [&](std::string_view tiles) { return cells.find_first_of(tiles) != std::string::npos; };
  std::erase(cells, '|');
  if (game().notation().likeness(cells) == Likeness::certain) return true;
  // A board in letters, or one that lacks its boxes, could be no other game's.
  return has("#") && std::ranges::none_of(cells, is_foreign) &&
         (has("pP") || (has("@+") && has(" -_") && !has("bB")));
}

Entry entry_of_published_rows(const std::vector<Line>& rows, Draft& draft, Input& input) {
  for (const Line& row : rows) {
    std::string cells = expanded(row.text).value_or(std::string(row.text));
    for (char& cell : cells) {
      if (is_among(cell, letter_tiles)) cell = letter_meanings[letter_tiles.find(cell)];
    }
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
  draft.format = Format::of_game;
  if (draft.find_key("game") == nullptr) draft.add_key("game", game().name(), draft.start.line);
  if (draft.find_key("author") == nullptr) draft.add_key("author", input.collection_author, draft.start.line);
  return entry_of_rows(draft, input);
}

}  // namespace levelsmith::sokoban
