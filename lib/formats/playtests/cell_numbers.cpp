#include "formats/playtests/cell_numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// Whether the text goes on with exactly three digits.
bool starts_with_thousands(std::string_view text) {
  return std::min(text.size(), text.find_first_not_of(decimal_digits)) == 3;
}

bool is_group_mark(char32_t code, char decimal_mark) {
  constexpr std::u32string_view marks = U".,' \u2019";
  return code != static_cast<char32_t>(decimal_mark) && marks.find(code) != std::u32string_view::npos;
}

std::optional<double> plain_number(std::string_view text, std::optional<char> known_mark) {
  const std::optional<char> mark = known_mark ? known_mark : decimal_mark_in(text);
  if (!mark && text.find_first_of(".,") != std::string_view::npos && is_digit(text.front()) &&
      is_digit(text.back())) {
    throw InputError(
        "could be in thousands or have decimals; save the column without thousands separators, "
        "and with other than three decimals");
  }
  if (text.starts_with('+')) text.remove_prefix(1);
  std::string plain;
  while (!text.empty()) {
    const Character next = take_character(text);
    const bool is_whole_so_far =
        !plain.empty() && is_digit(plain.back()) && plain.find('.') == std::string::npos;
    if (!is_group_mark(next.code, mark.value_or('.'))) {
      plain += next.bytes == "," ? "." : next.bytes;
    } else if (!is_whole_so_far || !starts_with_thousands(text)) {
      return std::nullopt;
    }
  }
  double value = 0;
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  constexpr double largest = 1e12;
  const bool is_number =
      error == std::errc() && end == plain.data() + plain.size() && std::abs(value) < largest;
  return is_number ? std::optional(value) : std::nullopt;
}

/// `m:ss` or `h:mm:ss`. Seconds are never in thousands, so either mark is a decimal one.
std::optional<double> clock_seconds(std::string_view text) {
  double minutes = 0;
  for (int parts = 0; parts < 2 && text.find(':') != std::string_view::npos; ++parts) {
    const std::optional<int> part = whole_number(text.substr(0, text.find(':')));
    if (!part) return std::nullopt;
    minutes = 60 * minutes + *part;
    text.remove_prefix(text.find(':') + 1);
  }
  const auto seconds = plain_number(text, text.find(',') != std::string_view::npos ? ',' : '.');
  return seconds && *seconds >= 0 ? std::optional(60 * minutes + *seconds) : std::nullopt;
}

std::optional<double> seconds_with_units(std::string_view text, std::optional<char> mark) {
  const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  double seconds = 0;
  while (!text.empty()) {
    const auto* const unit_start = std::ranges::find_if(text, is_letter);
    const auto* const unit_end = std::find_if_not(unit_start, text.end(), is_letter);
    const std::optional<double> unit = seconds_in_unit({unit_start, unit_end});
    const std::optional<double> amount = plain_number(trimmed({text.begin(), unit_start}), mark);
    if (!unit || !amount) return std::nullopt;
    seconds += *amount * *unit;
    text = trimmed({unit_end, text.end()});
  }
  return seconds;
}

}  // namespace

std::optional<char> decimal_mark_in(std::string_view cell) {
  const std::size_t first = cell.find_first_of(".,");
  const std::size_t last = cell.find_last_of(".,");
  if (first == std::string_view::npos) return std::nullopt;
  if (first != last && cell[first] == cell[last]) return cell[last] == '.' ? ',' : '.';
  const bool could_group = first == last && first >= 1 && first <= 3 && cell.front() != '0' &&
                           starts_with_thousands(cell.substr(last + 1)) &&
                           cell.find_first_of("eE", last) != last + 4;
  return could_group ? std::nullopt : std::optional(cell[last]);
}

double number_in_cell(std::string_view cell, std::optional<char> decimal_mark) {
  if (const auto number = plain_number(folded(cell), decimal_mark)) return *number;
  throw InputError("is not a number");
}

double seconds_in_cell(std::string_view cell, std::optional<char> decimal_mark, double unit) {
  const std::string text = folded(cell);
  if (text.find(':') != std::string::npos) {
    if (const auto seconds = clock_seconds(text)) return *seconds;
  } else if (const auto number = plain_number(text, decimal_mark)) {
    return *number * unit;
  } else if (const auto seconds = seconds_with_units(text, decimal_mark)) {
    return *seconds;
  }
  throw InputError("is not a time such as 83, 1:23 or 1m 23s");
}

std::optional<double> seconds_in_unit(std::string_view unit) {
  static constexpr auto units = std::to_array<std::pair<std::string_view, double>>({{"s", 1},
                                                                                    {"sec", 1},
                                                                                    {"second", 1},
                                                                                    {"ms", 0.001},
                                                                                    {"millisecond", 0.001},
                                                                                    {"m", 60},
                                                                                    {"min", 60},
                                                                                    {"minute", 60},
                                                                                    {"h", 3600},
                                                                                    {"hr", 3600},
                                                                                    {"hour", 3600}});
  if (unit.size() > 2 && unit.ends_with('s')) unit.remove_suffix(1);
  for (const auto& [name, seconds] : units) {
    if (name == unit) return seconds;
  }
  return std::nullopt;
}

}  // namespace levelsmith
