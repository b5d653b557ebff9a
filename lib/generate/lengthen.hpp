#pragma once

#include "generate/workshop.hpp"

namespace levelsmith::generation {

/// Anneals a solvable board toward more moves, by its length alone, until it takes `enough` or the work is
/// spent. Leaves the longest that it saw, and returns its length.
int lengthen(const Workshop& shop, Board& board, int enough, std::uint64_t work);

}  // namespace levelsmith::generation
