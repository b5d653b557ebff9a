#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "engine/core/bits.hpp"
#include "engine/core/buffer.hpp"
#include "engine/core/cpu.hpp"

namespace levelsmith {

/// A least-significant-digit radix sort. The result is in `keys` or in `spare`, and the span says which.
template <int KeyWords>
std::span<Bits<KeyWords>> radix_sort(std::span<Bits<KeyWords>> keys, std::span<Bits<KeyWords>> spare,
                                     Buffer<std::uint32_t>& counts) {
  using Key = Bits<KeyWords>;
  Key varying;
  for (const Key& key : keys) varying |= key ^ keys.front();
  // Digits are of one width, and have fewer values than there are keys.
  const int widest = std::clamp(static_cast<int>(std::bit_width(keys.size())) - 1, 8, 16);
  const int bits = varying.width();
  if (bits == 0) return keys;
  const int digits = (bits + widest - 1) / widest;
  const int width = (bits + digits - 1) / digits;
  counts.assign(std::size_t{2} << width, 0);
  std::span starts(counts.data(), counts.size() / 2);
  std::span next_counts(starts.end(), starts.size());
  for (const Key key : keys) ++starts[key.field(0, width)];
  for (int offset = 0; offset < bits; offset += width) {
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts) total += std::exchange(start, total);
    const int digit = std::min(offset, Key::capacity - width);
    const int next_digit = std::min(offset + width, Key::capacity - width);
    for (const Key key : keys) {
      spare[starts[key.field(digit, width)]++] = key;
      if (offset + width < bits) ++next_counts[key.field(next_digit, width)];
    }
    std::swap(keys, spare);
    std::swap(starts, next_counts);
    std::ranges::fill(next_counts, 0);
  }
  return keys;
}

/// The distinct keys in rising order, somewhere in the two buffers.
template <int KeyWords>
std::span<Bits<KeyWords>> sort_distinct(Buffer<Bits<KeyWords>>& buffer, Buffer<Bits<KeyWords>>& spare) {
  std::span keys(buffer.data(), buffer.size());
  if (keys.empty()) return keys;
  if (KeyWords > 2 || keys.size() < 64) {
    std::sort(keys.begin(), keys.end());
  } else if constexpr (KeyWords <= 2) {
    spare.resize(keys.size());
    const std::span other(spare.data(), spare.size());
    Buffer<std::uint32_t> counts;
    keys = run_with_best_instructions([&] { return radix_sort(keys, other, counts); });
  }
  std::size_t last = 0;
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const auto key = keys[i];
    last += key != keys[i - 1] ? 1 : 0;
    keys[last] = key;
  }
  return keys.first(last + 1);
}

}  // namespace levelsmith
