#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelsmith {

/// What a playtest measured, in order of preference.
enum class Measure : std::uint8_t { time, attempts, rating, failures };

struct MeasureColumn {
  /// For failures, the column of the plays; `PlaytestColumns::solved` then counts the wins.
  std::size_t index = 0;
  Measure measure = Measure::rating;
  /// The seconds that a bare number of a time counts.
  double unit = 1;
};

/// Where a playtest file keeps what, as told from its headings.
struct PlaytestColumns {
  /// `wanted` is a heading, or a kind of measure; empty for any measure.
  PlaytestColumns(const std::vector<std::string>& headings, std::string_view wanted);

  /// Both lists have the most trusted first.
  std::vector<std::size_t> levels;
  std::vector<MeasureColumn> measures;
  std::optional<std::size_t> player;
  std::optional<std::size_t> collection;
  std::optional<std::size_t> solved;
  std::optional<std::size_t> hints;
};

}  // namespace levelsmith
