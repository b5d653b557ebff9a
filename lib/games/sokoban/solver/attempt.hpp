#pragma once

#include "games/sokoban/solver/feature_search.hpp"

namespace levelsmith::sokoban_solver {

/// What all searches from one end of a level read.
struct Approach {
  Approach(const Room& room, bool is_backward, const Budget& budget)
      : maze(room, is_backward), hotspots(maze, budget) {}

  Maze maze;
  Hotspots hotspots;
};

/// One way to go at a level: a search from one end, helped by one from the other.
class Attempt {
 public:
  enum class Help : std::uint8_t {
    /// A packing order in which each box comes from a square of its own.
    exact_order,
    /// A packing order in which the boxes come from far away.
    loose_order,
    /// No order: both searches count the boxes on targets, and try to meet.
    meeting
  };

  Attempt(const Approach& near, const Approach& far, Help help, FeatureSearch::Style style,
          std::uint64_t seed);

  /// Goes on for about that much work. The status is `solvable`, `unsolvable` or `over_budget`.
  Status run(std::uint64_t work, const Budget& budget);

  [[nodiscard]] const Shifts& solution() const { return solution_; }
  [[nodiscard]] std::uint64_t states() const {
    return past_states_ + helper_.states() + (main_ ? main_->states() : 0);
  }
  [[nodiscard]] std::uint64_t memory_bytes() const {
    return helper_.memory_bytes() + (main_ ? main_->memory_bytes() : 0);
  }

 private:
  Status run_one(FeatureSearch& search, const FeatureSearch* other, std::uint64_t work, const Budget& budget);

  const Approach& near_;
  Help help_;
  FeatureSearch::Style style_;
  FeatureSearch helper_;
  /// It starts again whenever the helper has found more of the order.
  std::optional<FeatureSearch> main_;
  int order_left_ = 0;
  std::uint64_t past_states_ = 0;
  Shifts solution_;
};

}  // namespace levelsmith::sokoban_solver
