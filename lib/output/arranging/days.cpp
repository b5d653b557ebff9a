#include "output/arranging/days.hpp"

#include <fmt/core.h>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith {

std::string weekday_key(std::size_t weekday) {
  return lower_case(weekday_names.at(weekday).substr(0, 3));
}

std::size_t weekday_of(std::chrono::sys_days day) {
  return std::chrono::weekday(day).iso_encoding() - 1;
}

std::string day_text(std::chrono::sys_days day) {
  const std::chrono::year_month_day date(day);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

std::chrono::sys_days parse_day(std::string_view text) {
  const auto part = [&](std::size_t at, std::size_t size) {
    return whole_number(text.substr(at, size)).value_or(0);
  };
  if (text.size() == 10) {
    const auto date = std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2);
    if (date.ok() && day_text(date) == text) return date;
  }
  throw InputError(fmt::format("expected a day of the calendar, such as 2027-01-04, not '{}'", text));
}

Days parse_days(std::string_view text) {
  const std::size_t dots = text.find("..");
  const Days days{parse_day(trimmed(text.substr(0, dots))),
                  parse_day(trimmed(dots == std::string_view::npos ? text : text.substr(dots + 2)))};
  if (days.last < days.first)
    throw InputError(fmt::format("the range '{}' is empty: put its first day first", text));
  return days;
}

}  // namespace levelsmith
