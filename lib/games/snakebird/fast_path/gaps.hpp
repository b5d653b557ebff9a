#pragma once

#include <array>
#include <span>

#include "games/snakebird/fast_path/lanes.hpp"

namespace levelsmith::snakebird {

/// A cell is a "place", 256 * column + row, so that one subtraction tells whether a cell is under another,
/// and how far.
inline constexpr int column_step = 256;
/// The gap to a thing that is not underneath at all.
inline constexpr int no_gap = column_step / 2;

/// How many rows one thing could fall before it lands on another: from a column to the left, from where it
/// is, and from a column to the right. It is -1 if they would overlap.
template <int Count>
using Gaps = std::array<typename LaneOps<Count>::Lanes, 3>;

template <int Count, class Ops = LaneOps<Count>>
void measure_gaps(std::span<const typename Ops::Lanes> a, std::span<const typename Ops::Lanes> b,
                  Gaps<Count>& a_to_b, Gaps<Count>& b_to_a) {
  using Lanes = typename Ops::Lanes;
  // Without their signs, the least difference is to the nearest cell below, and the largest to that above.
  Gaps<Count> least{Ops::all(no_gap), Ops::all(no_gap), Ops::all(no_gap)};
  Gaps<Count> largest{Ops::all(-no_gap), Ops::all(-no_gap), Ops::all(-no_gap)};
  for (const Lanes& from : a) {
    for (const Lanes& to : b) {
#pragma GCC unroll 3
      for (int i = 0; i < 3; ++i) {
        const Lanes rows = to - (from + Ops::all((i - 1) * column_step));
        least[i] = Ops::unsigned_min(least[i], rows);
        largest[i] = Ops::unsigned_max(largest[i], rows);
      }
    }
  }
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    a_to_b[i] = least[i] - 1;
    b_to_a[2 - i] = least[i] == 0 ? Ops::all(-1) : ~largest[i];
  }
}

}  // namespace levelsmith::snakebird
