#pragma once

#include "games/sokoban/solver/maze.hpp"

namespace levelsmith::sokoban_solver {

/// Where one box can be taken while the others stay.
struct Place {
  Square square = 0;
  /// The place before it, in the same list.
  std::uint16_t previous = 0;
  std::uint16_t steps = 0;
  /// The side of the box that the player is on, and a bit for each that the player can walk to.
  std::uint8_t side = 0;
  std::uint8_t sides = 0;
  /// What a box here adds to `Layout::region_count` and to `Layout::cut_loops`.
  std::int8_t more_regions = 0;
  std::int8_t more_cuts = 0;
};

/// The boxes of one position in a maze, with the regions of floor between them.
///
/// A box parts two of its sides exactly when it touches the same group of obstacles on both ways round. So
/// once the obstacles are grouped, no walk has to be searched for to follow a box through the maze.
class Layout {
 public:
  explicit Layout(const Maze& maze);

  void set(std::span<const Square> boxes);
  [[nodiscard]] const Maze& maze() const { return maze_; }
  [[nodiscard]] std::span<const Square> boxes() const { return boxes_; }
  [[nodiscard]] bool is_free(int square) const { return obstacles_[square] == 0; }
  [[nodiscard]] bool has_box(int square) const { return obstacles_[square] > maze_.island_count; }

  /// Numbers the regions from 1, in the order of their lowest squares. Obstacles have 0.
  void find_regions();
  [[nodiscard]] int region_count() const { return static_cast<int>(region_starts_.size()) - 1; }
  [[nodiscard]] int region_of(int square) const { return regions_[square]; }
  /// Its lowest square comes first.
  [[nodiscard]] std::span<const Square> region(int number) const {
    return {&by_region_[region_starts_[number - 1]], by_region_.data() + region_starts_[number]};
  }
  /// The square that stands for all that the player can walk to.
  [[nodiscard]] Square home_of(int player) const { return region(region_of(player)).front(); }
  /// A bit for each side of a box that is in the player's region.
  [[nodiscard]] unsigned sides_in_reach(int box_square, int player) const;

  /// Groups the obstacles that touch, which all below needs. One box may be left out, to be moved.
  void join_obstacles(Square lifted = 0);
  /// The ways round an island of wall that boxes have closed.
  [[nodiscard]] int cut_loops() const { return cut_loops_; }
  /// Where the lifted box can be taken, dead squares apart. The nearest come first, after its own place.
  std::span<const Place> destinations(unsigned sides);
  /// From where a box can be taken to a free square, in the same order.
  std::span<const Place> origins(Square target);

 private:
  void list_contacts();
  [[nodiscard]] Place place_at(int square, int side) const;
  std::span<const Place> follow(Place first, bool pulls, bool avoids_dead_squares);

  const Maze& maze_;
  Squares boxes_;
  /// By square: zero if free, or else its island, or a number beyond the islands for each box.
  std::vector<std::uint16_t> obstacles_;

  std::vector<std::uint16_t> regions_;
  Squares by_region_;
  std::vector<int> region_starts_;

  std::vector<std::array<std::uint16_t, 2>> contacts_;
  bool knows_contacts_ = false;
  /// By obstacle: the lowest of its group, which is an island if the group has one.
  std::vector<std::uint16_t> groups_;
  int cut_loops_ = 0;
  Square lifted_ = 0;

  std::vector<Place> places_;
  /// By square: the sides that `places_` covers.
  std::vector<std::uint8_t> seen_sides_;
};

}  // namespace levelsmith::sokoban_solver
