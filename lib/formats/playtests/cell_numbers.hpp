#pragma once

#include <optional>
#include <string_view>

namespace levelsmith {

/// The decimal mark, a point or a comma, if the cell leaves no doubt of it: `12,5` and `1.234,5` do.
std::optional<char> decimal_mark_in(std::string_view cell);

/// A number with its thousands grouped or not. Without a decimal mark to go by, `1,234` could be either of
/// two. Throws `InputError`, which says what is wrong but not where.
double number_in_cell(std::string_view cell, std::optional<char> decimal_mark);

/// `1:23`, `0:01:23`, `83 s` or `1m 23s`; or a bare number, of `unit` seconds each. Throws likewise.
double seconds_in_cell(std::string_view cell, std::optional<char> decimal_mark, double unit);

/// The seconds in a unit such as `ms` or `minutes`, in lower case.
std::optional<double> seconds_in_unit(std::string_view unit);

}  // namespace levelsmith
