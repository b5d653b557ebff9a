#pragma once

#include <array>
#include <cstdint>

namespace levelsmith::snakebird {

/// Who rests on what, for up to seven things: byte `t` has the marks of all that is right under thing `t`. A
/// thing's mark is its bit, and the eighth bit is for whatever holds without being held.
class Supports {
 public:
  static constexpr int most_things = 7;
  static constexpr unsigned firm = 1U << most_things;

  void rest_on(int thing, unsigned marks) { rows_ |= std::uint64_t{marks} << (8 * thing); }

  void forget(int thing, unsigned marks) { rows_ &= ~(std::uint64_t{marks & UINT8_MAX} << (8 * thing)); }

  /// As if these things rested on nothing.
  [[nodiscard]] Supports lifting(unsigned things) const { return Supports(rows_ & ~(spread[things] * 0xff)); }

  /// Those of the things that nothing holds.
  [[nodiscard]] unsigned loose_among(unsigned things) const {
    unsigned held = gather(rows_);
    for (unsigned before = 0; held != before && held != things;) {
      before = held;
      // No byte has its top bit, so the sum carries there just when the byte is not zero.
      held |= gather((rows_ & (held * lowest_bits)) + lowest_bits * (firm - 1));
    }
    return things & ~held;
  }

  Supports() = default;

 private:
  static constexpr std::uint64_t lowest_bits = 0x0101010101010101;

  /// Each bit of the index, as the lowest of a byte.
  static constexpr auto spread = [] {
    std::array<std::uint64_t, firm> table{};
    for (unsigned bits = 1; bits < firm; ++bits) table[bits] = table[bits / 2] << 8 | (bits & 1);
    return table;
  }();

  /// The top bit of each byte.
  static unsigned gather(std::uint64_t rows) {
    return static_cast<unsigned>(((rows & (lowest_bits << 7)) * 0x0002040810204081) >> 56);
  }

  explicit Supports(std::uint64_t rows) : rows_(rows) {}

  std::uint64_t rows_ = 0;
};

}  // namespace levelsmith::snakebird
