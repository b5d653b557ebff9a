#pragma once

#include <cstdint>
#include <cstring>

namespace levelsmith::laser_maze {

/// Four bitboard words side by side: one AVX2 register, or two narrower ones. The wrapper keeps the calling
/// convention the same under either.
struct Quad {
  using Lanes [[gnu::vector_size(32)]] = std::uint64_t;
  static constexpr int size = 4;

  Lanes lanes{};

  static Quad load(const std::uint64_t* words) {
    Quad quad;
    std::memcpy(&quad.lanes, words, sizeof(Lanes));
    return quad;
  }
  void store(std::uint64_t* words) const { std::memcpy(words, &lanes, sizeof(Lanes)); }

  [[nodiscard]] std::uint64_t merged() const { return lanes[0] | lanes[1] | lanes[2] | lanes[3]; }

  Quad operator~() const { return {~lanes}; }
  Quad operator&(const Quad& other) const { return {lanes & other.lanes}; }
  Quad operator|(const Quad& other) const { return {lanes | other.lanes}; }
  Quad operator<<(int count) const { return {lanes << count}; }
  Quad operator>>(int count) const { return {lanes >> count}; }
  void operator&=(const Quad& other) { lanes &= other.lanes; }
  void operator|=(const Quad& other) { lanes |= other.lanes; }
};

}  // namespace levelsmith::laser_maze
