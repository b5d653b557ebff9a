#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "db/curation/candidates.hpp"

namespace levelsmith::db {

/// Both ends are included.
struct Days {
  std::chrono::sys_days first;
  std::chrono::sys_days last;

  [[nodiscard]] std::size_t count() const { return (last - first).count() + 1; }
};

/// "2027-01-04..2027-01-31", or one day. Throws `InputError`.
Days parse_days(std::string_view text);
/// "2027-01-04"
std::string day_text(std::chrono::sys_days day);

/// Gives a level to each of the days that has none, as far as there are unused matches. Each weekday draws on
/// its own seventh of the matches, the easiest for Monday, and a day's pick does not depend on the range.
/// A level that was taken out does not come back.
void add_days(const Store& store, Arrangement& pack, Days days);

}  // namespace levelsmith::db
