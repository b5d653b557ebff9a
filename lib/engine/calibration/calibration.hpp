#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/calibration/rank_correlation.hpp"
#include "engine/calibration/weight_fit.hpp"

namespace levelsmith {

/// One player's go at one level, or the mean of many. Levels and players are numbered from 0.
struct Trial {
  std::size_t level = 0;
  std::size_t player = 0;
  /// Higher is harder. Times and attempts come as their base 2 logarithms.
  double hardship = 0;
  /// The player gave up or took a hint, so an unaided win would have cost more.
  bool is_cut_short = false;
  double plays = 1;
};

/// How hard each level is for a typical player, allowing for who happened to play it.
std::vector<double> hardship_by_level(std::span<const Trial> trials, std::size_t levels);

struct Calibration {
  static constexpr std::size_t fewest_levels = 15;

  enum class Conclusion : std::uint8_t {
    /// Too few levels to try; the other members are not set.
    too_thin,
    /// Chance could have given the fitted weights' correlation.
    nothing_found,
    fitted
  };

  Conclusion conclusion = Conclusion::too_thin;
  PerFactor weights;
  // Each of these is with the hardship; the first is cross-validated.
  Correlation fitted;
  Correlation built_in;
  Correlation length;
};

/// The observations' order decides the folds.
Calibration calibrate(std::span<const Observation> observations, const PerFactor& built_in_weights);

}  // namespace levelsmith
