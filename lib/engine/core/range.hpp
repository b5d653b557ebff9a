#pragma once

#include <optional>

namespace levelsmith {

/// Both ends are included, and either may be open.
template <class T>
struct Range {
  std::optional<T> low;
  std::optional<T> high;

  [[nodiscard]] constexpr bool contains(T value) const { return distance_to(value) == T{}; }
  [[nodiscard]] constexpr bool is_everything() const { return !low && !high; }

  /// How far the value lies outside; 0 inside.
  [[nodiscard]] constexpr T distance_to(T value) const {
    if (low && value < *low) return *low - value;
    if (high && value > *high) return value - *high;
    return T{};
  }

  friend constexpr bool operator==(const Range&, const Range&) = default;
};

}  // namespace levelsmith
