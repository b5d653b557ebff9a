#include "engine/rating/evidence.hpp"

#include <algorithm>
#include <cmath>

namespace levelsmith {

double Evidence::depth() const {
  // The narrower the level, the sooner a wrong turn shows.
  const double openness = std::clamp(2 * (branching - 1), 0.5, 1.5);
  const double most_bits = openness * std::sqrt(1 + wasted_tries);
  return bits > most_bits ? most_bits / bits : 1;
}

// The root starts with a finite slope, so that one faint doubt makes no leap.
double Evidence::size_of(double amount) const {
  return std::sqrt(depth() * amount + 0.5) - std::sqrt(0.5);
}

}  // namespace levelsmith
