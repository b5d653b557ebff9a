#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace levelsmith {

inline constexpr int word_bits = 64;

/// The lowest `count` bits, for a count below 64.
constexpr std::uint64_t low_bits(int count) {
  return (std::uint64_t{1} << count) - 1;
}

/// The plain x86-64 build turns `std::popcount` into a library call; this stays inline, and becomes the one
/// instruction where there is one.
constexpr int count_bits(std::uint64_t word) {
  word -= (word >> 1) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
  return static_cast<int>((((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
}

/// An unsigned integer of `Words` words, lowest first: a bitboard, or a packed key.
template <int Words>
struct Bits {
  static constexpr int capacity = Words * word_bits;

  std::array<std::uint64_t, Words> words{};

  [[nodiscard]] constexpr bool test(int bit) const { return ((words[word_of(bit)] >> (bit & 63)) & 1) != 0; }
  constexpr void flip(int bit) { words[word_of(bit)] ^= std::uint64_t{1} << (bit & 63); }
  constexpr void set(int bit) { words[word_of(bit)] |= std::uint64_t{1} << (bit & 63); }

  [[nodiscard]] constexpr bool intersects(const Bits& other) const {
    std::uint64_t common = 0;
    for (int i = 0; i < Words; ++i) common |= words[i] & other.words[i];
    return common != 0;
  }
  [[nodiscard]] constexpr bool any() const { return intersects(*this); }

  /// These bits or none, without a branch.
  [[nodiscard]] constexpr Bits kept_if(bool condition) const {
    Bits result;
    for (int i = 0; i < Words; ++i) result.words[i] = words[i] & -static_cast<std::uint64_t>(condition);
    return result;
  }

  /// Toward the high end, by 1 to 63 bits.
  [[nodiscard]] constexpr Bits raised(int count) const {
    Bits result;
    result.words[0] = words[0] << count;
    for (int i = 1; i < Words; ++i) result.words[i] = (words[i] << count) | (words[i - 1] >> (64 - count));
    return result;
  }

  /// Toward the low end, by 1 to 63 bits.
  [[nodiscard]] constexpr Bits lowered(int count) const {
    Bits result;
    for (int i = 0; i + 1 < Words; ++i)
      result.words[i] = (words[i] >> count) | (words[i + 1] << (64 - count));
    result.words[Words - 1] = words[Words - 1] >> count;
    return result;
  }

  /// By any distance; a positive one is toward the high end.
  [[nodiscard]] constexpr Bits shifted(int distance) const {
    if constexpr (Words == 1) {
      if (distance <= -word_bits || distance >= word_bits) return {};
      return {distance >= 0 ? words[0] << distance : words[0] >> -distance};
    } else {
      if (distance > 0 && distance < word_bits) return raised(distance);
      if (distance < 0 && distance > -word_bits) return lowered(-distance);
      // Evaluator from a zero-padded copy needs no test of each word's index.
      std::array<std::uint64_t, 3 * Words + 1> padded{};
      for (int i = 0; i < Words; ++i) padded[Words + i] = words[i];
      const int from = capacity - distance;
      const int part = from & 63;
      Bits result;
      for (int i = 0; i < Words; ++i) {
        const int at = (from >> 6) + i;
        result.words[i] = (padded[at] >> part) | ((padded[at + 1] << 1) << (63 - part));
      }
      return result;
    }
  }

  /// The `width` bits from `offset` on, for a width below 64.
  [[nodiscard]] constexpr std::uint64_t field(int offset, int width) const {
    const int word = word_of(offset);
    std::uint64_t value = words[word] >> (offset & 63);
    if constexpr (Words > 1) {
      if ((offset & 63) + width > word_bits) value |= words[word + 1] << (word_bits - (offset & 63));
    }
    return value & low_bits(width);
  }

  /// Flips the bits of `value` from `offset` on; into an empty field, that writes it.
  constexpr void flip_field(int offset, std::uint64_t value) {
    const int word = word_of(offset);
    words[word] ^= value << (offset & 63);
    if constexpr (Words > 1) {
      if (word + 1 < Words) words[word + 1] ^= (value >> 1) >> (63 - (offset & 63));
    }
  }

  /// One more than the index of the highest set bit.
  [[nodiscard]] constexpr int width() const {
    for (int i = Words - 1; i > 0; --i) {
      if (words[i] != 0) return i * word_bits + static_cast<int>(std::bit_width(words[i]));
    }
    return static_cast<int>(std::bit_width(words[0]));
  }

  [[nodiscard]] constexpr int count() const {
    int total = 0;
    for (const std::uint64_t word : words) total += count_bits(word);
    return total;
  }

  template <class Visit>
  constexpr void for_each(const Visit& visit) const {
    for (int i = 0; i < Words; ++i) {
      for (std::uint64_t rest = words[i]; rest != 0; rest &= rest - 1) {
        visit(i * word_bits + std::countr_zero(rest));
      }
    }
  }

  /// Its high bits are the well-mixed ones.
  [[nodiscard]] constexpr std::uint64_t hash() const {
    std::uint64_t mixed = 0;
    for (const std::uint64_t word : words) {
      mixed ^= word;
      mixed = (mixed ^ (mixed >> 29)) * 0x9e3779b97f4a7c15;
    }
    return mixed;
  }

  constexpr Bits& operator|=(const Bits& other) {
    for (int i = 0; i < Words; ++i) words[i] |= other.words[i];
    return *this;
  }
  constexpr Bits& operator&=(const Bits& other) {
    for (int i = 0; i < Words; ++i) words[i] &= other.words[i];
    return *this;
  }
  constexpr Bits& operator^=(const Bits& other) {
    for (int i = 0; i < Words; ++i) words[i] ^= other.words[i];
    return *this;
  }
  friend constexpr Bits operator|(Bits a, const Bits& b) { return a |= b; }
  friend constexpr Bits operator&(Bits a, const Bits& b) { return a &= b; }
  friend constexpr Bits operator^(Bits a, const Bits& b) { return a ^= b; }
  friend constexpr Bits operator~(Bits a) {
    for (std::uint64_t& word : a.words) word = ~word;
    return a;
  }

  friend constexpr bool operator==(const Bits& a, const Bits& b) { return !(a ^ b).any(); }
  friend constexpr bool operator<(const Bits& a, const Bits& b) {
    for (int i = Words - 1; i > 0; --i) {
      if (a.words[i] != b.words[i]) return a.words[i] < b.words[i];
    }
    return a.words[0] < b.words[0];
  }

  static constexpr int word_of(int bit) { return Words == 1 ? 0 : bit >> 6; }
};

}  // namespace levelsmith
