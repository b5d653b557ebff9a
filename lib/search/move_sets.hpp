#pragma once

#include <cstdint>

namespace levelsmith {

/// The legal moves out of one state, by what they lead to. Bit `4 * actor + direction` stands for a move.
struct MoveSets {
  std::uint32_t playing = 0;
  std::uint32_t winning = 0;
  std::uint32_t losing = 0;
};

}  // namespace levelsmith
