#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/core/range.hpp"
#include "engine/game/level.hpp"
#include "engine/graph/answer.hpp"
#include "engine/rating/band.hpp"

namespace levelsmith {

struct Rating {
  Answer answer;
  Metrics metrics;
  /// From 0 to 100, to one decimal. Empty for a level that is unsolvable or invalid.
  std::optional<double> difficulty;
  /// Sorted.
  std::vector<std::string> tags;
  /// Names the formula and its weights.
  std::string version;

  /// For an estimate by formula 2: where the exact difficulty lies, nine times in ten.
  std::optional<Range<double>> interval;
  /// For an exact rating by formula 2: what the weights multiply, so that new weights need no search.
  std::optional<PerFactor> factors;
  /// The moves of the likeliest win that look like a step back. Empty where formula 2 has not walked to a
  /// win.
  std::optional<int> counter_moves;

  /// The budget cut the exploration short, so the difficulty rests on part of the level.
  [[nodiscard]] bool is_estimate() const { return difficulty && !factors && !metrics.exact; }
};

/// What a database row holds.
struct RatedLevel {
  std::string id;
  Level level;
  Rating rating;
};

}  // namespace levelsmith
