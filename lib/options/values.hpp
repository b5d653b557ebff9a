#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/core/grid.hpp"
#include "engine/core/range.hpp"

namespace levelsmith::options {

/// What the help and the shell completions say of a value.
struct ValueHint {
  std::string placeholder;
  std::vector<std::string> choices;
  bool is_path = false;
  /// Any text will do, so `1.10` is not `1.1`.
  bool is_text = false;
};

/// A kind of option value. `parse` throws `InputError` for text that is not one.
template <class T>
struct Value {
  ValueHint hint;
  std::function<T(std::string_view)> parse;
};

/// Always decimal. Digits may be grouped as in `1,000` or `1_000`, and `k`, `M` and `G` are powers of 1000.
std::uint64_t parse_count(std::string_view text, std::uint64_t low, std::uint64_t high);
double parse_number(std::string_view text, double low, double high);
bool parse_truth(std::string_view text);
/// The place of the text among the choices, in either letter case.
std::size_t parse_choice(std::string_view text, const std::vector<std::string>& choices);
/// The parts lose the blanks around them.
std::vector<std::string_view> split_at_commas(std::string_view text);

/// A whole number that is not negative.
template <class T = int>
Value<T> count(T low = 0, T high = std::numeric_limits<T>::max()) {
  return {{"N"}, [low, high](std::string_view text) { return static_cast<T>(parse_count(text, low, high)); }};
}

Value<double> number(double low, double high);
/// `A..B`, `A..`, `..B` or `A`.
Value<Range<int>> count_range(int low = 0, int high = std::numeric_limits<int>::max());
Value<Range<double>> number_range(double low = 0, double high = std::numeric_limits<double>::max());
/// `ROWSxCOLS`.
Value<Size> board_size();
/// `500ms`, `30s`, `5m`, `1.5h`, `1d` or `1h30m`.
Value<std::chrono::milliseconds> duration();
/// `256M` or `1.5G`, in powers of 1024.
Value<std::uint64_t> bytes();
Value<std::string> text(std::string placeholder = "TEXT");
Value<std::string> path(std::string placeholder = "FILE");
Value<std::string> one_of(std::vector<std::string> names, std::string placeholder = "NAME");

/// One of some names, each standing for a value: `choice<Format>({{"text", Format::text}, ...})`.
template <class T>
Value<T> choice(const std::vector<std::pair<std::string, T>>& named, std::string placeholder = "NAME") {
  std::vector<std::string> names;
  names.reserve(named.size());
  for (const auto& entry : named) names.push_back(entry.first);
  return {{std::move(placeholder), names},
          [named, names](std::string_view text) { return named[parse_choice(text, names)].second; }};
}

}  // namespace levelsmith::options
