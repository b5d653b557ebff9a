#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace levelsmith {

/// Spreads every bit of a word over all of the result (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

/// Seeded draws that are the same everywhere, which the standard distributions are not.
class Random {
 public:
  /// Each stream of a seed is a sequence of its own.
  explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(scramble(scramble(seed + step) ^ stream)) {}

  constexpr std::uint64_t next() { return scramble(state_ += step); }

  /// From 0 to `bound` - 1.
  constexpr int below(int bound) {
    return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(bound)) >> 32);
  }
  constexpr int between(int low, int high) { return low + below(high - low + 1); }
  /// From 0 up to, but not including, 1.
  constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  constexpr bool chance(double probability) { return fraction() < probability; }

  template <class Items>
  constexpr auto& pick(Items& items) {
    return items[below(static_cast<int>(std::size(items)))];
  }

  template <class Items>
  constexpr void shuffle(Items& items) {
    for (int i = static_cast<int>(std::size(items)) - 1; i > 0; --i) std::swap(items[i], items[below(i + 1)]);
  }

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;
  std::uint64_t state_;
};

}  // namespace levelsmith
