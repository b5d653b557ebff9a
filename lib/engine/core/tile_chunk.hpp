#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace levelsmith {

/// Up to 64 tiles, from which bitboard words are made sixteen tiles at a time.
class TileChunk {
 public:
  static constexpr std::size_t capacity = 64;

  /// The tiles from `offset` on.
  TileChunk(std::string_view tiles, std::size_t offset) {
    if (offset + capacity <= tiles.size()) {
      std::memcpy(bytes_.data(), tiles.data() + offset, capacity);
    } else if (offset < tiles.size()) {
      std::memcpy(bytes_.data(), tiles.data() + offset, tiles.size() - offset);
    }
  }

  /// A bit for each tile that equals `tile`.
  [[nodiscard]] std::uint64_t matching(char tile) const {
    std::uint64_t mask = 0;
#ifdef __SSE2__
    for (std::size_t at = 0; at < capacity; at += sizeof(__m128i)) {
      __m128i part;
      std::memcpy(&part, &bytes_[at], sizeof part);
      mask |= static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(part, _mm_set1_epi8(tile)))) << at;
    }
#else
    constexpr std::uint64_t ones = 0x0101010101010101;
    for (std::size_t at = 0; at < capacity; at += sizeof(std::uint64_t)) {
      std::uint64_t part = 0;
      std::memcpy(&part, &bytes_[at], sizeof part);
      // Tiles are ASCII, so adding 0x7f carries into a byte's top bit exactly when the byte is not zero.
      const std::uint64_t equal =
          ~((part ^ (ones * static_cast<std::uint8_t>(tile))) + ones * 0x7f) & (ones << 7);
      mask |= (((equal >> 7) * 0x0102040810204080) >> 56) << at;
    }
#endif
    return mask;
  }

 private:
  std::array<char, capacity> bytes_{};
};

}  // namespace levelsmith
