#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

namespace levelsmith {

inline constexpr std::array<std::string_view, 7> weekday_names{"Monday", "Tuesday",  "Wednesday", "Thursday",
                                                               "Friday", "Saturday", "Sunday"};

/// As a recipe has it: "mon".
std::string weekday_key(std::size_t weekday);
/// From 0 for Monday.
std::size_t weekday_of(std::chrono::sys_days day);

/// "2027-01-04"
std::string day_text(std::chrono::sys_days day);
/// Throws `InputError`.
std::chrono::sys_days parse_day(std::string_view text);

/// Both ends are included.
struct Days {
  std::chrono::sys_days first;
  std::chrono::sys_days last;

  [[nodiscard]] std::size_t count() const { return (last - first).count() + 1; }
  [[nodiscard]] bool contains(const std::string& date) const {
    return date >= day_text(first) && date <= day_text(last);
  }
};

/// "2027-01-04..2027-01-31", or one day. Throws `InputError`.
Days parse_days(std::string_view text);

}  // namespace levelsmith
