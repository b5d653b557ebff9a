#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "output/packs/curve.hpp"

namespace levelsmith {

struct PackSpec {
  /// The sum of the quotas, if there are any.
  std::size_t count = 30;
  std::map<Band, std::size_t> quotas;
  Curve curve = Curve::climb;
  std::uint64_t seed = 1;
};

/// Picks a level from each rung of the curve, preferring one that brings in a single new mechanic and is
/// unlike those before it. The candidates are a `Shortlist`'s. The result is short only where they run out.
std::vector<RatedLevel> choose_levels(std::span<const RatedLevel> candidates, const PackSpec& spec);

/// The places, from 0, of levels that are nearly the same as the one before.
std::vector<std::size_t> find_near_twins(std::span<const RatedLevel> levels);

}  // namespace levelsmith
