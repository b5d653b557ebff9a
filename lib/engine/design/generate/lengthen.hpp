#pragma once

#include "engine/design/generate/unit_context.hpp"

namespace levelsmith::generation {

/// Anneals a solvable board toward more moves, by its length alone, until it takes `enough` or the work is
/// spent. Leaves the longest that it saw, and returns its length.
int lengthen(const UnitContext& context, Board& board, int enough, std::uint64_t work);

}  // namespace levelsmith::generation
