#pragma once

#include <optional>

#include "generate/workshop.hpp"

namespace levelsmith::generation {

struct Stamina {
  /// The work after which the best board on target will do, though it is not at the aim.
  std::uint64_t work = 0;
  /// The work without progress after which it gives up on reaching the target.
  std::uint64_t patience = 0;
};

/// Mutates an archive that starts with one solvable board, and returns the fittest board that was on target.
std::optional<Specimen> climb(const Workshop& shop, const Board& start, const Stamina& stamina);

}  // namespace levelsmith::generation
