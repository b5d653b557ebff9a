#pragma once

#include "engine/graph/budget.hpp"
#include "games/sokoban/solver/maze.hpp"

namespace levelsmith::sokoban_solver {

/// For each pair of squares, whether a box on one cuts a box on the other off from a target.
class Hotspots {
 public:
  /// It is left incomplete if the budget stops.
  Hotspots(const Maze& maze, const Budget& budget);

  /// Counts such pairs among some boxes.
  class Tally {
   public:
    explicit Tally(const Hotspots& hotspots) : hotspots_(hotspots) {}

    void clear();
    void add(Square square);
    /// As if one box left a square and one came to another. Either may be zero.
    [[nodiscard]] int pairs(Square from, Square to) const {
      const int gone = hotspots_.numbers_[from];
      const int come = hotspots_.numbers_[to];
      return total_ - sums_[gone] + sums_[come] - hotspots_.pairs_[gone * sums_.size() + come];
    }

   private:
    const Hotspots& hotspots_;
    std::vector<std::uint8_t> sums_;
    int total_ = 0;
  };

  [[nodiscard]] std::uint64_t memory_bytes() const { return pairs_.size(); }

 private:
  /// By square: its place among those that are alive, from 1.
  std::vector<int> numbers_;
  std::size_t count_ = 1;
  std::vector<std::uint8_t> pairs_;
};

}  // namespace levelsmith::sokoban_solver
