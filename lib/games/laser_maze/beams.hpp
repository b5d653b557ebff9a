#pragma once

#include <array>

#include "engine/core/grid.hpp"

namespace levelsmith::laser_maze {

inline constexpr int phase_count = 4;

/// The way a turret was drawn, if it faces `firing` after a number of moves.
constexpr int drawn_facing(Direction firing, int phase) {
  return index_of(turned(firing, phase_count - phase));
}

/// The cells lit by beams that enter at `entries` and run on through `open` ones, for up to `reach` cells.
/// `advance(cells, n)` moves a bitboard n cells along the beam. Each round doubles the length covered.
template <class Cells, class Advance>
constexpr Cells cast_beams(Cells entries, Cells open, int reach, const Advance& advance) {
  Cells lit = entries & open;
  for (int length = 1; length < reach; length *= 2) {
    lit |= open & advance(lit, length);
    open &= advance(open, length);
  }
  return lit;
}

}  // namespace levelsmith::laser_maze
