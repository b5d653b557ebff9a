#pragma once

#include <string>
#include <vector>

#include "engine/core/range.hpp"
#include "output/packs/pack.hpp"

namespace levelsmith {

/// Where a pack falls short of what more levels would allow, a sentence each: lessons that it lacks,
/// mechanics that come together, near twins side by side, and ends of the range that it does not reach.
std::vector<std::string> pack_advice(const Pack& pack, const Range<double>& difficulty);

}  // namespace levelsmith
