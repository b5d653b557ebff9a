#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/random.hpp"
#include "games/sokoban/room.hpp"

namespace levelsmith::sokoban_solver {

using sokoban::Room;

/// A room's spot plus a margin, so that two steps from the floor stay within a table. Zero is no square.
using Square = std::uint16_t;
using Squares = std::vector<Square>;

/// One bit for each target, or each step of a packing order.
using Targets = Bits<4>;
static_assert(Targets::capacity >= sokoban::max_boxes);

/// A box's step from one square to the next.
struct Shift {
  Square from = 0;
  Square to = 0;
};
using Shifts = std::vector<Shift>;

constexpr int opposite_way(int way) {
  return way ^ 2;
}

/// The well-mixed number that stands for a square in the hash of a set.
constexpr std::uint64_t hash_of(int square) {
  return scramble(static_cast<std::uint64_t>(square));
}

/// A level as a search in one direction sees it. Forward, boxes are pushed from their starts to the goals.
/// Backward, they are pulled from the goals to the starts. Either way they go from sources to targets.
struct Maze {
  /// Holds any square.
  using Set = Bits<Room::most_words + 4>;

  static Set set_of(std::span<const Square> squares) {
    Set set;
    for (const Square square : squares) set.set(square);
    return set;
  }

  Maze(const Room& room, bool is_backward);

  /// Where the player stands to move the box on a square one way, and where that leaves the player.
  [[nodiscard]] int stand(int square, int way) const { return square + (pulls ? steps[way] : -steps[way]); }
  [[nodiscard]] int after(int square, int way) const { return square + (pulls ? 2 * steps[way] : 0); }
  [[nodiscard]] bool is_floor(int square) const { return islands[square] == 0; }
  [[nodiscard]] bool is_target(int square) const { return target_numbers[square] >= 0; }
  [[nodiscard]] int box_count() const { return static_cast<int>(targets.size()); }
  /// The fewest steps that take a lone box to a target, or `no_way`.
  [[nodiscard]] int distance(int square, int target) const {
    return distances[square * box_count() + target];
  }

  bool pulls;
  int margin;
  int size;
  int no_way;
  /// What a step adds to a square, clockwise from up.
  std::array<int, 4> steps;
  Square start;
  Squares floors;
  Squares sources;
  Squares targets;
  /// By square: its place in `targets`, or -1.
  std::vector<std::int16_t> target_numbers;
  /// By square: zero for floor, and one number for walls that touch, if only at a corner.
  std::vector<std::uint16_t> islands;
  int island_count = 0;
  /// By square: whether a lone box can get from it to a target. The others are the dead squares.
  std::vector<std::uint8_t> alive;
  std::vector<int> distances;
  /// By square: the least of its distances.
  std::vector<int> nearest;

 private:
  void number_islands();
  void measure_distances();
};

}  // namespace levelsmith::sokoban_solver
