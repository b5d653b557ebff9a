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
template <int DigitBits, int KeyWords>
std::span<Bits<KeyWords>> radix_sort(std::span<Bits<KeyWords>> keys, std::span<Bits<KeyWords>> spare) {
  using Key = Bits<KeyWords>;
  Key varying;
  for (const Key& key : keys) varying |= key ^ keys.front();
  for (int offset = 0; offset < varying.width(); offset += DigitBits) {
    while (!varying.test(offset)) ++offset;
    const int width = std::min(DigitBits, Key::capacity - offset);
    std::array<std::uint32_t, std::size_t{1} << DigitBits> starts{};
    for (const Key& key : keys) ++starts[key.field(offset, width)];
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts) total += std::exchange(start, total);
    for (const Key key : keys) spare[starts[key.field(offset, width)]++] = key;
    std::swap(keys, spare);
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
    keys = run_with_best_instructions(
        [&] { return keys.size() < 4096 ? radix_sort<8>(keys, other) : radix_sort<11>(keys, other); });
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
