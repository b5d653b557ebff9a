#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/rating/rating.hpp"
#include "output/pictures/terminal_board.hpp"

// How `polish` and `tweak` show a level before and after.
namespace levelsmith {

/// One cell, by the characters of a level file.
struct CellChange {
  Cell cell;
  char from = 0;
  char to = 0;
};

/// In reading order. The boards are of one size.
std::vector<CellChange> changes_between(const Level& before, const Level& after);

/// "levels/a.level:1 (Bridge)", safe for a terminal.
std::string label_of(const Level& level);

/// A heading, the board with the changed cells marked, and its rating. With `earlier`, also how that moved.
Lines captioned_board(std::string heading, const RatedLevel& rated, const std::vector<CellChange>& changes,
                      const Rating* earlier, bool coloured);

/// The edited level's JSON record, with `changes` and `before`.
std::string comparison_line(const RatedLevel& before, const RatedLevel& after,
                            std::optional<std::size_t> rank = {});

}  // namespace levelsmith
