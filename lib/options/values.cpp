#include "options/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::options {
namespace {

struct Unit {
  std::string_view name;
  double size;
};

[[noreturn]] void refuse_value(std::string_view text, std::string_view expected) {
  throw InputError(fmt::format("expected {}, not '{}'", expected, text));
}

template <class T>
std::optional<T> read_whole_text(std::string_view text) {
  T value{};
  const char* last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, value);
  if (error != std::errc{} || end != last) return std::nullopt;
  return value;
}

/// A comma counts only before a group of three, since `1,5` may be a fraction or a list.
std::string without_digit_groups(std::string text) {
  for (std::size_t at = text.size(); at > 4 && text[at - 4] == ','; at -= 4) text[at - 4] = '_';
  std::erase(text, '_');
  return text;
}

/// Takes a number and its unit off the front of `rest`.
std::optional<double> take_quantity(std::string_view& rest, std::span<const Unit> units) {
  const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789."));
  rest.remove_prefix(digits.size());
  const std::string_view name = rest.substr(0, rest.find_first_of("0123456789."));
  rest.remove_prefix(name.size());
  const auto amount = read_whole_text<double>(digits);
  const auto unit = std::ranges::find(units, trimmed(name), &Unit::name);
  if (!amount || unit == units.end()) return std::nullopt;
  return *amount * unit->size;
}

std::optional<std::uint64_t> read_count(std::string_view text) {
  const std::string digits = without_digit_groups(lower_case(trimmed(text)));
  if (const auto plain = read_whole_text<std::uint64_t>(digits)) return plain;
  constexpr std::array<Unit, 3> units{{{"k", 1e3}, {"m", 1e6}, {"g", 1e9}}};
  std::string_view rest = digits;
  const auto amount = take_quantity(rest, units);
  if (!amount || !rest.empty() || *amount > 0x1p53 || std::abs(*amount - std::round(*amount)) > 1e-4) {
    return std::nullopt;
  }
  return static_cast<std::uint64_t>(std::round(*amount));
}

template <class T, class ParseEnd>
Range<T> parse_range(std::string_view text, const ParseEnd& parse_end) {
  constexpr std::string_view forms = "a range such as 10..20, 10.., ..20 or 10";
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) {
    if (text.find_first_of("-:<>", 1) != std::string_view::npos) refuse_value(text, forms);
    const T value = parse_end(text);
    return {value, value};
  }
  const std::string_view low = trimmed(text.substr(0, dots));
  const std::string_view high = trimmed(text.substr(dots + 2));
  // `0...5` could end at 5 or at .5.
  if ((low.empty() && high.empty()) || high.starts_with('.')) refuse_value(text, forms);
  Range<T> range;
  if (!low.empty()) range.low = parse_end(low);
  if (!high.empty()) range.high = parse_end(high);
  if (range.low && range.high && *range.low > *range.high) {
    throw InputError(fmt::format("the range '{}' is empty: put its lower end first", text));
  }
  return range;
}

Size parse_board_size(std::string_view text) {
  const std::string lower = lower_case(trimmed(text));
  const std::string_view view = lower;
  const std::string_view cross = view.find('x') != std::string_view::npos ? "x" : "×";
  if (const std::size_t at = view.find(cross); at != std::string_view::npos) {
    const auto rows = read_whole_text<int>(trimmed(view.substr(0, at)));
    const auto cols = read_whole_text<int>(trimmed(view.substr(at + cross.size())));
    constexpr int longest_side = 30'000;  // The area must fit in an int.
    if (rows && cols && std::min(*rows, *cols) > 0) {
      if (std::max(*rows, *cols) > longest_side) throw InputError(fmt::format("{} is too large", text));
      return {*rows, *cols};
    }
  }
  refuse_value(text, "ROWSxCOLS, such as 8x10");
}

std::chrono::milliseconds parse_duration(std::string_view text) {
  constexpr std::array<Unit, 7> units{
      {{"ms", 1}, {"s", 1e3}, {"sec", 1e3}, {"m", 6e4}, {"min", 6e4}, {"h", 36e5}, {"d", 864e5}}};
  constexpr double ten_years = 3650 * 864e5;
  const std::string lower = lower_case(trimmed(text));
  double total = 0;
  for (std::string_view rest = lower; !rest.empty();) {
    const auto part = take_quantity(rest, units);
    if (!part) refuse_value(text, "a time with its unit, such as 30s, 5m or 2h");
    total += *part;
  }
  if (total < 1 || total > ten_years) refuse_value(text, "a time from 1ms to 3650d");
  return std::chrono::milliseconds(std::llround(total));
}

std::uint64_t parse_bytes(std::string_view text) {
  constexpr std::array<Unit, 5> units{{{"", 1}, {"k", 0x1p10}, {"m", 0x1p20}, {"g", 0x1p30}, {"t", 0x1p40}}};
  const std::string lower = lower_case(trimmed(text));
  std::string_view rest = lower;
  if (rest.ends_with('b')) rest.remove_suffix(rest.ends_with("ib") ? 2 : 1);
  const auto amount = take_quantity(rest, units);
  // A small bare number is far more likely a forgotten unit than a wish for a few bytes.
  if (!amount || !rest.empty() || *amount < 1024 || *amount > 0x1p60) {
    refuse_value(text, "an amount of 1K or more, such as 512M or 2G");
  }
  return static_cast<std::uint64_t>(*amount);
}

}  // namespace

std::uint64_t parse_count(std::string_view text, std::uint64_t low, std::uint64_t high) {
  const auto value = read_count(text);
  if (value && *value >= low && *value <= high) return *value;
  const bool hide_limit =
      high >= std::numeric_limits<int>::max() && (value ? *value < low : text.size() < 19);
  refuse_value(text, hide_limit ? fmt::format("a whole number of {} or more", low)
                                : fmt::format("a whole number from {} to {}", low, high));
}

double parse_number(std::string_view text, double low, double high) {
  const auto value = read_whole_text<double>(trimmed(text));
  if (value && *value >= low && *value <= high) return *value;
  refuse_value(text, high == std::numeric_limits<double>::max()
                         ? fmt::format("a number of {} or more", low)
                         : fmt::format("a number from {} to {}", low, high));
}

bool parse_truth(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  refuse_value(text, "true or false");
}

std::size_t parse_choice(std::string_view text, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, lower_case(trimmed(text)));
  if (found == choices.end()) refuse_value(text, fmt::format("one of {}", fmt::join(choices, ", ")));
  return found - choices.begin();
}

std::vector<std::string_view> split_at_commas(std::string_view text) {
  std::vector<std::string_view> parts;
  for (auto comma = text.find(','); comma != std::string_view::npos; comma = text.find(',')) {
    parts.push_back(trimmed(text.substr(0, comma)));
    text.remove_prefix(comma + 1);
  }
  parts.push_back(trimmed(text));
  return parts;
}

Value<double> number(double low, double high) {
  return {{"X"}, [low, high](std::string_view text) { return parse_number(text, low, high); }};
}

Value<Range<int>> count_range(int low, int high) {
  return {{"RANGE"},
          [end = count(low, high).parse](std::string_view text) { return parse_range<int>(text, end); }};
}

Value<Range<double>> number_range(double low, double high) {
  return {{"RANGE"},
          [end = number(low, high).parse](std::string_view text) { return parse_range<double>(text, end); }};
}

Value<Size> board_size() {
  return {{"ROWSxCOLS"}, parse_board_size};
}

Value<std::chrono::milliseconds> duration() {
  return {{"TIME"}, parse_duration};
}

Value<std::uint64_t> bytes() {
  return {{"BYTES"}, parse_bytes};
}

Value<std::string> text(std::string placeholder) {
  return {{.placeholder = std::move(placeholder), .is_text = true}, [](std::string_view typed) {
            // An unset shell variable must not pass for a value.
            if (typed.empty()) throw InputError("the value is empty");
            return std::string(typed);
          }};
}

Value<std::string> path(std::string placeholder) {
  Value<std::string> value = text(std::move(placeholder));
  value.hint.is_path = true;
  return value;
}

Value<std::string> one_of(std::vector<std::string> names, std::string placeholder) {
  ValueHint hint{std::move(placeholder), names};
  return {std::move(hint),
          [names = std::move(names)](std::string_view text) { return names[parse_choice(text, names)]; }};
}

}  // namespace levelsmith::options
