#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/game/factor.hpp"

namespace levelsmith {

/// A level, and how hard people found it.
struct Observation {
  PerFactor sizes;
  int length = 0;
  /// In any unit; higher is harder.
  double hardship = 0;
  /// Levels of one collection share players and a style, so they are left out of a fit together.
  std::string collection;
};

/// The weights, none negative, whose points best follow the hardship. The noisier the observations, the more
/// they are drawn toward the proportions of `prior`. They give these levels the same mean points as `prior`
/// does, which keeps the bands where they were. A factor that never varies keeps its prior weight.
PerFactor fit_weights(std::span<const Observation> observations, const PerFactor& prior);

/// Each level's points by weights that were fitted without it: without its collection where there are
/// three or more, and otherwise in ten folds.
std::vector<double> held_out_points(std::span<const Observation> observations, const PerFactor& prior);

}  // namespace levelsmith
