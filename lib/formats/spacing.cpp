#include "formats/spacing.hpp"

#include <algorithm>

#include "engine/core/text.hpp"
#include "formats/csv_rows.hpp"
#include "formats/tiles.hpp"
#include "games/registry.hpp"

namespace levelsmith {

namespace {

/// Two letters together, which are not both tiles.
bool holds_word(std::string_view text) {
  const auto is_letter = [](char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80) != 0; };
  return std::ranges::adjacent_find(text, [&](char a, char b) {
           return is_letter(a) && is_letter(b) && !(is_tile_of_any_game(a) && is_tile_of_any_game(b));
         }) != text.end();
}

}  // namespace

std::string_view without_comment(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at = std::min(text.find_first_of(" \t", at), text.size()) + 1) {
    const std::string_view rest = text.substr(at);
    const bool has_mark = rest.starts_with(';') || rest.starts_with("# ");
    if (rest.starts_with("//") || (has_mark && holds_word(rest.substr(0, rest.find_first_of("#;/", 1)))))
      return trimmed_right(text.substr(0, at));
  }
  return text;
}

std::optional<SpacedRow> spaced_row(std::string_view text) {
  constexpr std::size_t most_bytes = std::size_t{8} * max_board_side;
  std::size_t at = text.find_first_of(",;");
  if (at == std::string_view::npos) at = text.find('\t');
  if (at == std::string_view::npos) at = text.find(' ');
  if (at == std::string_view::npos || text.size() > most_bytes) return std::nullopt;
  SpacedRow spaced{.separator = text[at]};
  for (const CsvRow& row : read_csv_rows(text, spaced.separator, 1).rows) {
    for (std::string_view cell : row.cells) {
      // A spreadsheet needs the apostrophe before what could start a formula.
      if (cell.size() == 2 && cell.front() == '\'') cell.remove_prefix(1);
      if (count_characters(cell) > 1) return std::nullopt;
      spaced.tiles += cell.empty() && spaced.separator != ' ' ? " " : cell;
    }
  }
  if (spaced.tiles.empty()) return std::nullopt;
  return spaced;
}

void close_up_rows(Draft& draft, const Game* game) {
  std::vector<SpacedRow> rows;
  std::string cells;
  std::size_t margin = std::string::npos;
  for (const Line& line : draft.rows) {
    auto row = spaced_row(line.text);
    if (!row) return;
    if (row->separator == '\t') row->tiles.insert(0, std::ranges::count(line.indent, '\t'), ' ');
    margin = std::min(margin, row->tiles.find_first_not_of(' '));
    for (const char tile : row->tiles) cells += fold_tile(tile);
    rows.push_back(std::move(*row));
  }
  if (rows.empty()) return;
  const char separator = rows.front().separator;
  const std::string_view alphabet =
      (game != nullptr ? *game : recognise_game(all_games(), cells)).notation().alphabet();
  const bool shows_empty_tile = cells.find(alphabet.front()) != std::string::npos;
  if (separator == ' ' && (!shows_empty_tile || alphabet.find(' ') != std::string_view::npos)) return;

  for (std::size_t i = 0; i < rows.size(); ++i) {
    Line& line = draft.rows[i];
    line.text = draft.keep(rows[i].tiles.erase(0, margin), line.number).text;
  }
  draft.cell_width = 2;
  // A spreadsheet pads every line to the width of the widest.
  const auto unpad = [&](std::string_view& text) {
    text = text.substr(0, text.find_last_not_of(separator) + 1);
  };
  unpad(draft.title);
  for (Line& key : draft.keys) unpad(key.text);
}

}  // namespace levelsmith
