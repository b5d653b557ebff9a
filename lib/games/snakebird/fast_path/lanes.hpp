#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "engine/core/bits.hpp"

namespace levelsmith::snakebird {

/// g++ loses the attribute from a type that is named in the template that declares it.
template <class Number, int Count>
struct VectorOf {
  using Type [[gnu::vector_size(sizeof(Number) * Count)]] = Number;
};

/// Arithmetic on `Count` states at once, each in a 16-bit lane of a vector register. A comparison gives a
/// mask: all ones in the lanes where it holds.
template <int Count>
struct LaneOps {
  using Lanes = typename VectorOf<std::int16_t, Count>::Type;
  using Words = std::array<std::uint64_t, Count>;
  static constexpr int lane_bits = 16;
  static constexpr int limbs_per_word = word_bits / lane_bits;

  static Lanes all(int value) { return Lanes{} + static_cast<std::int16_t>(value); }
  /// Byte by byte, which x86 has one instruction for.
  static Lanes select(Lanes mask, Lanes yes, Lanes no) {
    using Bytes = typename VectorOf<std::int8_t, 2 * Count>::Type;
    return std::bit_cast<Lanes>(std::bit_cast<Bytes>(mask) < 0 ? std::bit_cast<Bytes>(yes)
                                                               : std::bit_cast<Bytes>(no));
  }
  static Lanes min(Lanes a, Lanes b) { return a < b ? a : b; }

  /// Negative numbers count as the largest.
  static Lanes unsigned_min(Lanes a, Lanes b) {
    return as_signed(as_unsigned(a) < as_unsigned(b) ? as_unsigned(a) : as_unsigned(b));
  }
  static Lanes unsigned_max(Lanes a, Lanes b) {
    return as_signed(as_unsigned(a) > as_unsigned(b) ? as_unsigned(a) : as_unsigned(b));
  }
  static Lanes raised(Lanes a, int bits) { return as_signed(as_unsigned(a) << bits); }
  static Lanes lowered(Lanes a, int bits) { return as_signed(as_unsigned(a) >> bits); }

  static bool any(Lanes a) {
    std::uint64_t seen = 0;
    for (const std::uint64_t part : std::bit_cast<std::array<std::uint64_t, Count / limbs_per_word>>(a))
      seen |= part;
    return seen != 0;
  }

  /// The lane that `split` gives to a word, and that `join` takes it from.
  static constexpr int lane_of(int word) {
    constexpr int per_register = Count / limbs_per_word;
    return word % per_register / 2 * block_lanes + word / per_register * 2 + word % 2;
  }

  /// Cuts each word into four limbs, lowest first. Five riffles leave all as it was, so three undo two.
  static void split(const Words& words, Lanes* limbs) {
    const Four cut = riffle(riffle(riffle(std::bit_cast<Four>(words))));
    for (int i = 0; i < limbs_per_word; ++i) limbs[i] = cut[i];
  }

  static void join(const Lanes* limbs, Words& words) {
    const Four joined = riffle(riffle({limbs[0], limbs[1], limbs[2], limbs[3]}));
    for (int i = 0; i < limbs_per_word; ++i)
      std::memcpy(&words[i * Count / limbs_per_word], &joined[i], sizeof(Lanes));
  }

  /// The `width` bits from `offset` on, for a width of at most a lane.
  static Lanes field(const Lanes* limbs, int offset, int width) {
    const int shift = offset % lane_bits;
    Lanes value = lowered(limbs[offset / lane_bits], shift);
    if (shift + width > lane_bits) value |= raised(limbs[offset / lane_bits + 1], lane_bits - shift);
    return value & all(static_cast<int>(low_bits(width)));
  }

  /// Writes a field that is empty.
  static void set_field(Lanes* limbs, int offset, int width, Lanes value) {
    const int shift = offset & (lane_bits - 1);
    Lanes* const limb = limbs + static_cast<unsigned>(offset) / lane_bits;
    limb[0] |= raised(value, shift);
    if (shift + width > lane_bits) limb[1] |= lowered(value, lane_bits - shift);
  }

 private:
  using Four = std::array<Lanes, limbs_per_word>;
  /// Wide registers are made of blocks, and shuffles that keep within them are three times as quick.
  static constexpr int block_lanes = 8;

  using Unsigned = typename VectorOf<std::uint16_t, Count>::Type;

  static Unsigned as_unsigned(Lanes a) { return __builtin_convertvector(a, Unsigned); }
  static Lanes as_signed(Unsigned a) { return __builtin_convertvector(a, Lanes); }

  /// The lower or upper halves of each block, lane by lane in turn.
  template <int Half>
  static Lanes zip(Lanes a, Lanes b) {
    return [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
      return __builtin_shufflevector(a, b,
                                     (Lane / block_lanes * block_lanes +
                                      (Half * block_lanes + Lane % block_lanes) / 2 + Lane % 2 * Count)...);
    }(std::make_integer_sequence<int, Count>());
  }

  static Four riffle(const Four& in) {
    return {zip<0>(in[0], in[2]), zip<1>(in[0], in[2]), zip<0>(in[1], in[3]), zip<1>(in[1], in[3])};
  }
};

}  // namespace levelsmith::snakebird
