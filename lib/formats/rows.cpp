#include "formats/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "engine/core/text.hpp"
#include "formats/tiles.hpp"
#include "games/registry.hpp"

namespace levelsmith {

namespace {

/// Enough to fill a report.
constexpr std::size_t most_row_flaws = 100;
constexpr std::size_t most_wrong_tiles_in_row = 3;

char fold_character(Character character) {
  return character.code < 0x80 ? fold_tile(static_cast<char>(character.code)) : '?';
}

/// The width that most rows have; among equals, the first.
int usual_width(const std::vector<int>& widths) {
  std::map<int, int> counts;
  for (const int width : widths) ++counts[width];
  return *std::ranges::max_element(widths, {}, [&](int width) { return counts[width]; });
}

void report_size_line(const SizeLine& size, std::string message, Entry& entry) {
  const Place place = size.line.place();
  entry.diagnostics.push_back({Severity::error, "wrong-size", std::move(message), place.line, place.column,
                               std::string(size.line.text)});
}

std::string_view title_hint(const Entry& entry, int row) {
  const bool could_be_title = row == 0 && entry.typed_rows.size() > 1 && entry.level.name.empty() &&
                              entry.origin.format == Format::level && !entry.typed_rows[0].starts_with('.') &&
                              entry.typed_rows[0].find_first_not_of(".#") <= 1;
  return could_be_title ? "; if this line is a title, put 'name:' before it" : "";
}

bool check_widths(const Draft& draft, const std::vector<int>& widths, Entry& entry) {
  const bool has_announced_width = draft.size && std::ranges::count(widths, draft.size->size.cols) > 0;
  const int width = has_announced_width ? draft.size->size.cols : usual_width(widths);
  Flaws flaws;
  for (int row = 0; std::cmp_less(row, widths.size()); ++row) {
    if (widths[row] == width) continue;

    flaws.push_back({Harm::fatal, "ragged-row",
                     fmt::format("this row has {}, but the board is {} wide{}", counted(widths[row], "cell"),
                                 width, title_hint(entry, row)),
                     Cell{row, std::min(widths[row], width)}});
  }
  entry.report(flaws);

  const Size found{static_cast<int>(widths.size()), width};
  if (!draft.size || draft.size->size == found) return flaws.empty();
  report_size_line(*draft.size,
                   fmt::format("the board has {} of {}, not the size given here", counted(found.rows, "row"),
                               counted(found.cols, "cell")),
                   entry);
  return false;
}

std::string unknown_tile_message(Character character, const Game& game) {
  std::string message =
      fmt::format("{} is not a tile of {}", describe_character(character.bytes), game.name());
  if (character.code == ' ' || character.code == '\t') {
    return fmt::format("{}; a blank could be an empty cell or only spacing, so write each empty cell as '{}'",
                       message, game.notation().alphabet().front());
  }
  if (character.bytes == coloured_empty_cell)
    return message + "; a board in colour loses tiles when it is copied, so show it with NO_COLOR=1";
  for (const Game* other : all_games()) {
    if (other->notation().alphabet().find(fold_character(character)) == std::string_view::npos) continue;
    return fmt::format("{}, only of {}", message, other->name());
  }
  return message;
}

}  // namespace

bool check_row_limits(const Draft& draft, Entry& entry) {
  const auto is_too_long = [](const Line& row) {
    return row.text.size() > max_board_side && count_characters(row.text) > max_board_side;
  };
  if (draft.rows.empty()) {
    entry.report(
        {{Harm::fatal, "missing-board", "no board follows; keys and a size go straight above their board"}});
  } else if (draft.rows.size() > max_board_side || std::ranges::any_of(draft.rows, is_too_long)) {
    entry.report(
        {{Harm::fatal, "too-large", fmt::format("the board is larger than {0}x{0}", max_board_side)}});
  } else {
    return true;
  }
  return false;
}

bool place_rows(const Draft& draft, Entry& entry) {
  if (!check_row_limits(draft, entry)) return false;
  std::vector<int> widths;
  for (const Line& row : draft.rows) {
    entry.origin.rows.push_back(row.place());
    entry.typed_rows.emplace_back(row.text);
    widths.push_back(count_characters(row.text));
  }
  if (draft.format != Format::record) entry.origin.corner = entry.origin.rows.front();
  entry.origin.cell_width = draft.cell_width;
  if (draft.format == Format::contest && !draft.size) {
    entry.report(
        {{Harm::fatal, "wrong-size", "a line 'rows cols' has to stand above each board of a contest file"}});
    return false;
  }
  return check_widths(draft, widths, entry);
}

BoardText folded_cells(const std::vector<std::string>& rows) {
  BoardText text;
  for (std::string_view row : rows) {
    while (!row.empty()) text.cells += fold_character(take_character(row));
  }
  if (!rows.empty()) text.size = {static_cast<int>(rows.size()), count_characters(rows.front())};
  return text;
}

bool check_tiles(std::string_view cells, Entry& entry) {
  const Game& game = *entry.level.game;
  const std::string_view alphabet = game.notation().alphabet();
  if (all_in_alphabet(cells, alphabet)) return true;
  Flaws flaws;
  for (int row = 0; std::cmp_less(row, entry.typed_rows.size()); ++row) {
    // Once a row is enough for each wrong character.
    std::vector<char32_t> reported;
    std::string_view rest = entry.typed_rows[row];
    for (int col = 0; !rest.empty() && flaws.size() < most_row_flaws; ++col) {
      const Character character = take_character(rest);
      if (alphabet.find(fold_character(character)) != std::string_view::npos) continue;
      if (reported.size() == most_wrong_tiles_in_row || std::ranges::count(reported, character.code) > 0)
        continue;
      reported.push_back(character.code);
      flaws.push_back({Harm::fatal, "unknown-tile",
                       unknown_tile_message(character, game).append(title_hint(entry, row)), Cell{row, col}});
    }
  }
  entry.report(flaws);
  return false;
}

std::string describe_character(std::string_view bytes) {
  if (bytes == " ") return "a space";
  if (bytes == "\t") return "a tab";
  const std::string shown = terminal_safe(bytes);
  const auto code = static_cast<unsigned>(take_character(bytes).code);
  // Many a character looks just like a tile.
  return code < 0x80 ? fmt::format("'{}'", shown) : fmt::format("'{}' (U+{:04X})", shown, code);
}

}  // namespace levelsmith
