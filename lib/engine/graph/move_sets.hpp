#pragma once

#include <cstdint>

#include "engine/graph/step.hpp"

namespace levelsmith {

/// The legal moves out of one state, by what they lead to. The game numbers them; see `move_number`.
struct MoveSets {
  std::uint32_t playing = 0;
  std::uint32_t winning = 0;
  std::uint32_t losing = 0;

  void add(std::uint32_t move, Outcome outcome) {
    playing |= outcome == Outcome::playing ? move : 0;
    winning |= outcome == Outcome::won ? move : 0;
    losing |= outcome == Outcome::lost ? move : 0;
  }
};

}  // namespace levelsmith
