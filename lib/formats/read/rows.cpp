#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <boost/container/small_vector.hpp>
#include <cstring>
#include <map>
#include <utility>

#include "engine/core/text.hpp"
#include "formats/read/draft.hpp"

namespace levelsmith {

namespace {

/// Enough to fill a report.
constexpr std::size_t most_row_flaws = 100;
constexpr std::size_t most_wrong_tiles_in_row = 3;

/// The width that most rows have; among equals, the first.
int usual_width(const std::vector<int>& widths) {
  std::map<int, int> counts;
  for (const int width : widths) ++counts[width];
  return *std::ranges::max_element(widths, {}, [&](int width) { return counts[width]; });
}

/// For a game that `has_blank_tile`. A margin that all rows share is no part of the board.
void pad_rows(Draft& draft) {
  std::string_view margin = draft.rows.front().indent;
  for (const Line& row : draft.rows) margin = {margin.begin(), std::ranges::mismatch(margin, row.indent).in1};
  std::vector<std::string> rows;
  int width = 0;
  for (const Line& row : draft.rows) {
    std::string& cells = rows.emplace_back();
    std::string_view rest = draft.layout.separator != 0 ? row.text : row.whole().substr(margin.size());
    for (int count = 0; !rest.empty() && count <= max_board_side; width = std::max(width, ++count)) {
      const auto [code, bytes] = take_character(rest);
      cells += code == '-' || code == '_' || code == 0xa0 ? " " : bytes;
    }
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int number = draft.rows[i].number;
    draft.rows[i] = {draft.keep(rows[i].append(width - count_characters(rows[i]), ' '), number).text, margin,
                     number};
  }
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
  const Line& line = draft.size->line;
  entry.diagnostics.push_back({Severity::error, "wrong-size",
                               fmt::format("the board has {} of {}, not the size given here",
                                           counted(found.rows, "row"), counted(found.cols, "cell")),
                               line.number, line.place().column, std::string(line.text)});
  return false;
}

std::string unknown_tile_message(Character character, const Game& game, const Syntax& syntax) {
  std::string message =
      fmt::format("{} is not a tile of {}", describe_character(character.bytes), game.name());
  if (character.code == ' ' || character.code == '\t') {
    return fmt::format("{}; a blank could be an empty cell or only spacing, so write each empty cell as '{}'",
                       message, has_blank_tile(game) ? '-' : game.notation().alphabet().front());
  }
  if (character.bytes == coloured_empty_cell)
    return message + "; a board in colour loses tiles when it is copied, so show it with NO_COLOR=1";
  for (const Game* other : syntax.candidates) {
    if (other->notation().alphabet().find(syntax.tile_of(character)) == std::string_view::npos) continue;
    return fmt::format("{}, only of {}", message, other->name());
  }
  return message;
}

/// Both x86-64 and ARM64 always have vectors of this size.
using ByteVector = signed char __attribute__((vector_size(16)));

ByteVector load_bytes(const char* from) {
  ByteVector bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

}  // namespace

void close_up_rows(Draft& draft, const Input& input) {
  std::vector<SpacedRow> rows;
  std::string cells;
  std::size_t margin = std::string::npos;
  for (const Line& line : draft.rows) {
    auto row = spaced_row(line.text);
    if (!row || input.syntax.is_named_games_row(line.text)) return;
    if (row->separator == '\t') row->tiles.insert(0, std::ranges::count(line.indent, '\t'), ' ');
    margin = std::min(margin, row->tiles.find_first_not_of(' '));
    for (const char tile : row->tiles) cells += input.syntax.tile_of({static_cast<unsigned char>(tile), {}});
    rows.push_back(std::move(*row));
  }
  if (rows.empty()) return;
  const char separator = rows.front().separator;
  const Game* named = named_game(draft, input);
  const Game& game = named != nullptr ? *named : input.syntax.guess_game(cells);
  const bool shows_empty_tile = cells.find(game.notation().alphabet().front()) != std::string::npos;
  if (separator == ' ' && (!shows_empty_tile || has_blank_tile(game))) return;

  for (std::size_t i = 0; i < rows.size(); ++i) {
    Line& line = draft.rows[i];
    line.text = draft.keep(rows[i].tiles.erase(0, margin), line.number).text;
  }
  draft.layout.separator = separator;
  draft.layout.margin = margin;
  // A spreadsheet pads every line to the width of the widest.
  const auto unpad = [&](std::string_view& text) {
    text = text.substr(0, text.find_last_not_of(std::string{separator, ' '}) + 1);
  };
  unpad(draft.title);
  if (auto& title = draft.layout.title) title->end = title->begin + draft.title.size();
  for (Key& key : draft.keys) {
    if (!key.line.text.ends_with(separator)) continue;
    unpad(key.line.text);
    key = key_of_line(key.line);
  }
}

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

bool place_rows(Draft& draft, Entry& entry) {
  if (!check_row_limits(draft, entry)) return false;
  if (entry.level.game != nullptr && has_blank_tile(*entry.level.game)) pad_rows(draft);
  std::vector<int> widths;
  for (const Line& row : draft.rows) {
    entry.origin.rows.push_back(row.place());
    entry.typed_rows.emplace_back(row.text);
    widths.push_back(count_characters(row.text));
  }
  if (draft.format != Format::record) entry.origin.corner = entry.origin.rows.front();
  entry.origin.cell_width = draft.layout.separator != 0 ? 2 : 1;
  if (draft.format == Format::contest && !draft.size) {
    entry.report(
        {{Harm::fatal, "wrong-size", "a line 'rows cols' has to stand above each board of a contest file"}});
    return false;
  }
  return check_widths(draft, widths, entry);
}

BoardText folded_cells(const std::vector<Line>& rows, const Syntax& syntax) {
  BoardText text;
  for (const Line& row : rows) {
    for (std::string_view rest = row.text; !rest.empty();) text.cells += syntax.tile_of(take_character(rest));
  }
  if (!rows.empty()) text.size = {static_cast<int>(rows.size()), count_characters(rows.front().text)};
  return text;
}

bool check_tiles(std::string_view cells, const Syntax& syntax, Entry& entry) {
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
      if (alphabet.find(syntax.tile_of(character)) != std::string_view::npos) continue;
      if (reported.size() == most_wrong_tiles_in_row || std::ranges::count(reported, character.code) > 0)
        continue;
      reported.push_back(character.code);
      flaws.push_back({Harm::fatal, "unknown-tile",
                       unknown_tile_message(character, game, syntax).append(title_hint(entry, row)),
                       Cell{row, col}});
    }
  }
  entry.report(flaws);
  return false;
}

bool all_in_alphabet(std::string_view cells, std::string_view alphabet) {
  constexpr std::size_t lanes = sizeof(ByteVector);
  constexpr std::size_t step = 4 * lanes;
  if (cells.size() < step) return cells.find_first_not_of(alphabet) == std::string_view::npos;

  boost::container::small_vector<std::array<char, lanes>, 32> tiles(alphabet.size());
  for (std::size_t i = 0; i < alphabet.size(); ++i) tiles[i].fill(alphabet[i]);
  ByteVector all_known = ~ByteVector{};
  for (std::size_t at = 0; at < cells.size(); at += step) {
    // The last step overlaps the one before.
    const char* from = cells.data() + std::min(at, cells.size() - step);
    const std::array bytes{load_bytes(from), load_bytes(from + lanes), load_bytes(from + 2 * lanes),
                           load_bytes(from + 3 * lanes)};
    std::array<ByteVector, 4> known{};
    for (const auto& repeated : tiles) {
      const ByteVector tile = load_bytes(repeated.data());
      known[0] |= bytes[0] == tile;
      known[1] |= bytes[1] == tile;
      known[2] |= bytes[2] == tile;
      known[3] |= bytes[3] == tile;
    }
    all_known &= known[0] & known[1] & known[2] & known[3];
  }
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(all_known);
  return (halves[0] & halves[1]) == UINT64_MAX;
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
