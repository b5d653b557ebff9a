#pragma once

#include <array>
#include <cstdint>

#include "engine/core/bits.hpp"

namespace levelsmith::puzzlescript {

/// A bit for each of 256 positions.
struct alignas(32) Lanes {
  static constexpr int word_count = 4;
  using Words = std::uint64_t __attribute__((vector_size(32)));

  Words words{};

  [[nodiscard]] bool any() const {
    const Words halves = words | __builtin_shufflevector(words, words, 2, 3, 0, 1);
    return (halves[0] | halves[1]) != 0;
  }

  Lanes& operator|=(const Lanes& other) { return words |= other.words, *this; }
  Lanes& operator&=(const Lanes& other) { return words &= other.words, *this; }
  Lanes& operator^=(const Lanes& other) { return words ^= other.words, *this; }
  friend Lanes operator|(const Lanes& a, const Lanes& b) { return {a.words | b.words}; }
  friend Lanes operator&(const Lanes& a, const Lanes& b) { return {a.words & b.words}; }
  friend Lanes operator^(const Lanes& a, const Lanes& b) { return {a.words ^ b.words}; }
  friend Lanes operator~(const Lanes& a) { return {~a.words}; }
};

template <int Side>
void swap_corners(Lanes* rows) {
  constexpr std::uint64_t low_halves = ~std::uint64_t{0} / ((std::uint64_t{1} << Side) + 1);
  for (int block = 0; block < word_bits; block += 2 * Side) {
    for (int row = block; row < block + Side; ++row) {
      const Lanes::Words swapped = ((rows[row].words >> Side) ^ rows[row + Side].words) & low_halves;
      rows[row].words ^= swapped << Side;
      rows[row + Side].words ^= swapped;
    }
  }
  if constexpr (Side > 1) swap_corners<Side / 2>(rows);
}

/// Transposes four squares of bits that lie side by side in 64 rows.
inline void transpose(Lanes* rows) {
  swap_corners<word_bits / 2>(rows);
}

}  // namespace levelsmith::puzzlescript
