#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "games/snakebird/fast_path/column_map.hpp"

namespace levelsmith::snakebird {

/// A byte that, unlike `std::uint8_t`, the compiler knows to alias nothing else.
using Marks = char8_t;

/// What lies under a thing: byte `k` has the marks of all that it would meet after falling `k` rows.
class ColumnMarks {
 public:
  /// Adds the column of marks that starts here.
  void add(const Marks* marks) {
    Rows column;
    std::memcpy(&column, marks, sizeof column);
    rows_ |= column;
  }

  /// How far the thing can fall before it meets one of these marks; `ColumnTiles::depth` if that is out of
  /// sight.
  [[nodiscard]] int gap_to(unsigned marks) const {
    const Rows met = rows_ & static_cast<std::uint8_t>(marks);
#ifdef __SSE2__
    const int clear = _mm_movemask_epi8(_mm_cmpeq_epi8(std::bit_cast<__m128i>(met), _mm_setzero_si128()));
    return std::countr_one(static_cast<unsigned>(clear));
#else
    const auto [near, far] = std::bit_cast<std::array<std::uint64_t, 2> >(met);
    return (near != 0 ? std::countr_zero(near) : 64 + std::countr_zero(far)) / 8;
#endif
  }

 private:
  using Rows [[gnu::vector_size(ColumnTiles::depth)]] = std::uint8_t;

  Rows rows_{};
};

}  // namespace levelsmith::snakebird
