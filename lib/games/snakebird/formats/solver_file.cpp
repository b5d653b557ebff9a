#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "formats/read/draft.hpp"
#include "formats/save/level_lines.hpp"
#include "games/snakebird/formats/formats.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

namespace {

constexpr std::string_view solver_tiles = " W%~FETRGBY<^>v0123456789";
constexpr std::string_view solver_tile_meanings = ".#|~@XORGBY<^>v0123456789";
constexpr int margin_cols = 4;
constexpr int margin_rows = 1;

std::optional<int> decoration_height(std::string_view text) {
  constexpr std::string_view word = "decoration ";
  if (lower_case(text.substr(0, word.size())) != word) return std::nullopt;
  return whole_number(trimmed(text.substr(text.find(':') + 1)));
}

bool ends_solver_board(std::string_view text, const Input& input) {
  const LineKind kind = input.syntax.kind_of(text);
  return text.starts_with("```") || kind == LineKind::key || kind == LineKind::link ||
         kind == LineKind::directive;
}

/// Indentation is air here.
std::string with_side_margins(const Line& row) {
  std::string typed(margin_cols, ' ');
  for (std::string_view indent = row.indent; !indent.empty();) {
    typed += take_character(indent).code == '\t' ? '\t' : ' ';
  }
  return typed.append(row.text);
}

std::optional<char> solver_tile_of(Character character) {
  // Web pages keep a row's spacing with no-break spaces.
  const std::size_t at = solver_tiles.find(character.code == 0xa0 ? ' ' : fold_tile(character.bytes.front()));
  return at != std::string_view::npos ? std::optional(solver_tile_meanings[at]) : std::nullopt;
}

void translate_solver_row(std::string_view typed, int row, BoardText& text, Flaws& flaws) {
  for (Cell cell{row, 0}; !typed.empty(); ++cell.col) {
    const Character character = take_character(typed);
    if (const auto tile = solver_tile_of(character)) {
      text.cells[text.size.index(cell)] = *tile;
    } else if (flaws.empty() || flaws.back().cell->row != row) {
      flaws.push_back(
          {Harm::fatal, "unknown-tile",
           fmt::format("{} is not a tile of snakebirdsolver", describe_character(character.bytes)), cell});
    }
  }
}

/// After a `Level:` line: whether the board is in snakebirdsolver's tiles, or the line is a mere title.
bool solver_board_follows(Input& input) {
  LineReader& lines = input.lines;
  const LineReader::Mark here = lines.mark();
  auto row = lines.next();
  // Digits and blanks are a size line in one format and blocks in the other, so the next row has to tell.
  for (int left = max_side;
       left > 0 && row && row->text.find_first_not_of("0123456789 ") == std::string_view::npos; --left)
    row = lines.next();
  lines.rewind(here);
  if (!row || ends_solver_board(row->text, input) || row->text.find_first_of(".#|") != std::string_view::npos)
    return false;
  int unknown = 0;
  for (std::string_view rest = row->text; !rest.empty();)
    unknown += solver_tile_of(take_character(rest)) ? 0 : 1;
  return unknown <= 1;
}

/// Blank lines are rows of air, except at the end.
void gather_solver_rows(const Line& level_line, Draft& draft, Input& input) {
  LineReader& lines = input.lines;
  std::size_t drawn_rows = 0;
  for (auto row = lines.peek(); row && !ends_solver_board(row->text, input); row = lines.peek()) {
    lines.next();
    if (row->text.empty()) row->indent = {};
    // Where the whole file is indented, the `Level:` line shows by how much.
    const std::size_t shared = row->indent.starts_with(level_line.indent) ? level_line.indent.size() : 0;
    row->indent.remove_prefix(shared);
    if (draft.rows.size() <= max_board_side) draft.rows.push_back(*row);
    if (!row->text.empty()) drawn_rows = draft.rows.size();
  }
  draft.rows.resize(drawn_rows);
  for (const Line& row : draft.rows)
    draft.layout.rows.push_back({row.offset - row.indent.size(), row.span().end});
}

/// Into our own tiles, with the margins added.
void read_solver_rows(const Draft& draft, Entry& entry) {
  if (!check_row_limits(draft, entry)) return;
  std::vector<std::string> typed(margin_rows);
  for (const Line& row : draft.rows) typed.push_back(with_side_margins(row));
  typed.resize(typed.size() + margin_rows);
  Size size{static_cast<int>(typed.size()), 0};
  for (const std::string& row : typed) size.cols = std::max(size.cols, count_characters(row) + margin_cols);

  Flaws flaws;
  if (!check_sides(size, max_side, flaws)) {
    flaws.front().message += ", margins included";
    entry.report(flaws);
    return;
  }
  const int first_column = draft.start.column - margin_cols;
  entry.origin.corner = {draft.rows.front().number - margin_rows, first_column};
  BoardText text{size, std::string(size.area(), air)};
  for (int row = 0; row < size.rows; ++row) {
    entry.origin.rows.push_back({entry.origin.corner.line + row, first_column});
    translate_solver_row(typed[row], row, text, flaws);
  }
  entry.typed_rows = std::move(typed);
  entry.report(flaws);
  if (flaws.empty()) read_drawn_board(entry, std::move(text));
}

/// In that program's tiles, and without the margins.
std::vector<std::string> solver_rows(const BoardText& drawn) {
  std::vector<std::string> rows;
  for (int row = 0; row < drawn.size.rows; ++row) {
    std::string typed;
    for (int col = 0; col < drawn.size.cols; ++col) {
      const char tile = solver_tiles[solver_tile_meanings.find(drawn.row(row)[col])];
      const bool is_margin = std::min(row, drawn.size.rows - 1 - row) < margin_rows ||
                             std::min(col, drawn.size.cols - 1 - col) < margin_cols;
      if (is_margin && tile != ' ')
        throw InputError(
            "a snakebirdsolver file has only air in the four columns on each side, and in the top and bottom "
            "rows");
      if (!is_margin) typed += tile == 'W' ? 'w' : tile == 'v' ? 'V' : tile;
    }
    if (row >= margin_rows && row < drawn.size.rows - margin_rows) rows.emplace_back(trimmed_right(typed));
  }
  return rows;
}

struct SolverFormat final : FileFormat {
  SolverFormat() : FileFormat({.noun = "a snakebirdsolver file"}) {}

  void rewrite(const Entry& entry, const Change& change, TextEdit& text) const override {
    refuse_new_keys(*entry.layout, change);
    rewrite_keys(*entry.layout, change, text);
    if (!change.redraws) return;
    const std::vector<std::string> rows = solver_rows(game(true).notation().write(change.level.board));
    if (rows.empty()) throw InputError("a snakebirdsolver file has no board that is all margin");
    replace_rows(entry.layout->rows, rows, text);
  }

  void append(const Entry* /*last*/, const Change& /*change*/, TextEdit& /*text*/) const override {
    throw InputError("a snakebirdsolver file holds one level");
  }

  [[nodiscard]] LineKind kind_of(std::string_view text) const override {
    const auto pair = split_key(text);
    const std::string start = lower_case(text.substr(0, 20));
    const bool is_directive =
        pair ? pair->key == "level" || pair->key == "alg" ||
                   (pair->key == "max" && parse_count_line(pair->value))
             : start == "exitonfirst" || start == "allowpushableloss" || decoration_height(text);
    return is_directive ? LineKind::directive : LineKind::other;
  }

  std::optional<std::vector<Entry>> read(const Line& line, Draft& draft, Input& input) const override {
    if (kind_of(line.text) != LineKind::directive) return std::nullopt;
    const auto pair = split_key(line.text);
    if (!pair || pair->key != "level") {
      draft.has_directive = true;
      for (int left = decoration_height(line.text).value_or(0); left > 0 && input.lines.next();) --left;
      return std::vector<Entry>();
    }
    if (!draft.has_directive && !solver_board_follows(input)) return std::nullopt;
    draft.start = line.place();
    draft.title = pair->value;
    draft.layout.title = line.span_of(pair->value.empty() ? line.text.substr(line.text.size()) : pair->value);
    gather_solver_rows(line, draft, input);
    gather_keys_below(draft, input);
    return std::vector{
        entry_of_format(draft, input, game(true), [&](Entry& entry) { read_solver_rows(draft, entry); })};
  }
};

}  // namespace

const FileFormat& solver_format() {
  static const SolverFormat format;
  return format;
}

}  // namespace levelsmith::snakebird
