#include "output/reports/comparison.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "formats/write/records.hpp"

namespace levelsmith {
namespace {

Lines rating_captions(const Rating& rating, const Rating* earlier) {
  if (rating.answer.status != Status::solved) return {std::string(name_of(rating.answer.status))};
  const double difficulty = rating.difficulty.value_or(0);
  Lines lines{
      fmt::format("{}{:.1f} {}", rating.is_estimate() ? "~" : "", difficulty, name_of(band_of(difficulty))),
      counted(rating.answer.length, "move")};
  if (earlier == nullptr || earlier->answer.status != Status::solved) return lines;
  if (difficulty != earlier->difficulty) {
    lines[0] += fmt::format(" ({:+.1f})", difficulty - earlier->difficulty.value_or(0));
  }
  if (rating.answer.length != earlier->answer.length) {
    lines[1] += fmt::format(" ({:+})", rating.answer.length - earlier->answer.length);
  }
  return lines;
}

}  // namespace

std::vector<CellChange> changes_between(const Level& before, const Level& after) {
  const std::string old_cells = before.game->notation().write(before.board).cells;
  const std::string new_cells = after.game->notation().write(after.board).cells;
  std::vector<CellChange> changes;
  for (int index = 0; index < before.board.size.area(); ++index) {
    if (old_cells[index] == new_cells[index]) continue;
    changes.push_back({before.board.size.cell(index), old_cells[index], new_cells[index]});
  }
  return changes;
}

std::string label_of(const Level& level) {
  return terminal_safe(level.name.empty() ? level.source : fmt::format("{} ({})", level.source, level.name));
}

Lines captioned_board(std::string heading, const RatedLevel& rated, const std::vector<CellChange>& changes,
                      const Rating* earlier, bool coloured) {
  TerminalStyle style{.coloured = coloured, .spaced = true};
  for (const CellChange& change : changes) style.highlighted.push_back(change.cell);
  Lines lines = board_lines(*rated.level.game, rated.level.board, style);
  lines.insert(lines.begin(), coloured ? "\x1b[1m" + heading + "\x1b[0m" : std::move(heading));
  for (std::string& caption : rating_captions(rated.rating, earlier)) lines.push_back(std::move(caption));
  return lines;
}

std::string comparison_line(const RatedLevel& before, const RatedLevel& after,
                            std::optional<std::size_t> rank) {
  Json record = rated_record(after);
  if (rank) record["rank"] = *rank;
  record["changes"] = Json::array();
  for (const CellChange& change : changes_between(before.level, after.level)) {
    record["changes"].push_back({{"row", change.cell.row + 1},
                                 {"column", change.cell.col + 1},
                                 {"from", std::string(1, change.from)},
                                 {"to", std::string(1, change.to)}});
  }
  const Json original = rated_record(before);
  for (const char* field : {"id", "status", "length", "difficulty"})
    record["before"][field] = original[field];
  return json_line(record);
}

}  // namespace levelsmith
