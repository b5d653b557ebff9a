#pragma once

#include <optional>

#include "engine/design/generate/unit_context.hpp"

namespace levelsmith::generation {

struct ClimbLimits {
  /// The work after which the best board on target will do, though it is not at the aim.
  std::uint64_t work = 0;
  /// The work without progress after which it gives up on reaching the target.
  std::uint64_t patience = 0;
};

/// Mutates an archive that starts with one solvable board, and returns the fittest board that was on target.
std::optional<Candidate> climb(const UnitContext& context, const Board& start, const ClimbLimits& effort);

}  // namespace levelsmith::generation
