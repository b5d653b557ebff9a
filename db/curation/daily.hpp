#pragma once

#include <cstddef>
#include <set>

#include "db/curation/supply.hpp"
#include "output/arranging/arrangement.hpp"
#include "output/arranging/days.hpp"

namespace levelsmith::db {

/// Cuts the matches into sevenths, the easiest for Monday, and keeps their ranges in the pack.
void share_out_weekdays(const Store& store, Arrangement& pack);

/// Gives a level to each of the days that has none, as far as its weekday has unused matches. A day's pick
/// does not depend on the other days asked for, and a level that was taken out does not come back. In a new
/// pack, a weekday whose seventh runs out takes from the others, and its range is wider for it.
void add_days(const Store& store, Arrangement& pack, Days days);

/// The same for a recipe's pack, with what a weekday lacks generated.
void supply_days(Store& store, Arrangement& pack, Days days, const Supplier& supplier);

/// The indexes of those among the days whose levels are not what their weekdays now ask for.
std::set<std::size_t> stray_days(const Store& store, const Arrangement& pack, Days days);

}  // namespace levelsmith::db
