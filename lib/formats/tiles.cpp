#include "formats/tiles.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <cstring>

#include "engine/game/notation.hpp"
#include "games/registry.hpp"

namespace levelsmith {

namespace {

/// Both x86-64 and ARM64 always have vectors of this size.
using ByteVector = signed char __attribute__((vector_size(16)));

ByteVector load_bytes(const char* from) {
  ByteVector bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

}  // namespace

bool is_tile_of_any_game(char typed) {
  static const auto table = [] {
    std::array<bool, 256> is_tile{};
    for (const Game* game : all_games()) {
      for (const char tile : game->notation().alphabet()) is_tile[static_cast<unsigned char>(tile)] = true;
    }
    return is_tile;
  }();
  return table[static_cast<unsigned char>(fold_tile(typed))];
}

bool all_in_alphabet(std::string_view cells, std::string_view alphabet) {
  constexpr std::size_t lanes = sizeof(ByteVector);
  constexpr std::size_t step = 4 * lanes;
  if (cells.size() < step) return cells.find_first_not_of(alphabet) == std::string_view::npos;

  boost::container::small_vector<std::array<char, lanes>, 32> tiles(alphabet.size());
  for (std::size_t i = 0; i < alphabet.size(); ++i) tiles[i].fill(alphabet[i]);
  ByteVector all_known = ~ByteVector{};
  for (std::size_t at = 0; at < cells.size(); at += step) {
    // The last step overlaps the one before.
    const char* from = cells.data() + std::min(at, cells.size() - step);
    const std::array bytes{load_bytes(from), load_bytes(from + lanes), load_bytes(from + 2 * lanes),
                           load_bytes(from + 3 * lanes)};
    std::array<ByteVector, 4> known{};
    for (const auto& repeated : tiles) {
      const ByteVector tile = load_bytes(repeated.data());
      known[0] |= bytes[0] == tile;
      known[1] |= bytes[1] == tile;
      known[2] |= bytes[2] == tile;
      known[3] |= bytes[3] == tile;
    }
    all_known &= known[0] & known[1] & known[2] & known[3];
  }
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(all_known);
  return (halves[0] & halves[1]) == UINT64_MAX;
}

}  // namespace levelsmith
