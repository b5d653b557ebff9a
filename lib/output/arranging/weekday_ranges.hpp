#pragma once

#include <array>
#include <vector>

#include "output/arranging/arrangement.hpp"

namespace levelsmith {

/// For each weekday, from Monday, the span of its difficulties. One that has very few is given some room, and
/// one that has none lies between its neighbours. Empty if there are none at all.
std::vector<Range<double>> weekday_spans(const std::array<std::vector<double>, 7>& difficulties);

/// Those that the pack keeps, or for one that was saved before packs kept any, those of its first four weeks.
std::vector<Range<double>> weekday_ranges_of(const Arrangement& pack);

}  // namespace levelsmith
