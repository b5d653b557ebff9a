#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/playtests/columns.hpp"

namespace levelsmith {

struct PlaytestRow {
  int line = 0;
  /// The cells that may name the level, the most trusted first.
  std::vector<std::string> level_keys;
  std::string player;
  std::string collection;
  /// Seconds, attempts, a rating, or the share of the plays that failed.
  double value = 0;
  double plays = 1;
  /// The player gave up or took a hint.
  bool is_cut_short = false;
};

struct PlaytestFile {
  Measure measure = Measure::time;
  /// Of the column that was read.
  std::string heading;
  /// Those that hold a result.
  std::vector<PlaytestRow> rows;
  int rows_without_result = 0;
};

/// Reads the CSV of docs/rating.md. `wanted` is as for `PlaytestColumns`. Throws `InputError`, with the
/// file's name and the line.
PlaytestFile parse_playtests(std::string_view text, const std::string& file, std::string_view wanted = {});

}  // namespace levelsmith
