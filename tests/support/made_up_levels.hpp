#pragma once

#include <cstdint>
#include <vector>

#include "engine/rating/rating.hpp"

namespace levelsmith::test {

/// A well-formed board that no other number has, with an invented rating whose figures go together as real
/// ones do. Storing them needs no search.
RatedLevel made_up_level(std::uint64_t number);

std::vector<RatedLevel> made_up_levels(std::uint64_t first, std::uint64_t count);

}  // namespace levelsmith::test
