#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/rating/rating.hpp"

namespace levelsmith {

enum class Curve : std::uint8_t {
  /// A climb after the lessons of a world, or outside worlds, one that steps down for them.
  teach,
  climb,
  /// A climb in which every fifth level is an easier one.
  sawtooth,
};

constexpr std::string_view name_of(Curve curve) {
  if (curve == Curve::teach) return "teach";
  return curve == Curve::climb ? "climb" : "sawtooth";
}

/// The levels from which one place in a pack is filled.
using Rung = std::span<const RatedLevel>;

/// Cuts levels that are sorted by difficulty into `count` consecutive rungs, or one for each level if there
/// are fewer. The rungs span equal stretches of difficulty, as far as there are levels enough to choose from.
std::vector<Rung> cut_into_rungs(std::span<const RatedLevel> levels, std::size_t count);

/// For each place in a pack, the rung that fills it, counted from the easiest.
std::vector<std::size_t> rung_order(Curve curve, std::size_t count);

}  // namespace levelsmith
