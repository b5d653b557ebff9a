#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/rating/evidence.hpp"
#include "engine/rating/rater.hpp"

namespace levelsmith {

/// One move of the easiest route.
struct RouteStep {
  /// What it takes to pick the move from among its rivals.
  double bits = 0;
  /// It starts a run of moves against the pull of the goal.
  bool is_counter_move = false;
  bool is_beside_trap = false;
  /// Proved: no play leads back to the position before it.
  bool is_point_of_no_return = false;
};

/// A move that could be made in place of one of the route, after which play goes on but no win is left.
struct Trap {
  /// The positions behind a trap are counted up to this many.
  static constexpr std::uint32_t most_positions = 10'000;

  /// Counted from 0.
  std::size_t step = 0;
  Move move;
  /// It looks better than the route's move.
  bool is_tempting = false;
  std::uint32_t positions = 0;
};

/// Why a level has its difficulty.
struct Explanation {
  Rating rating;
  /// Empty when the level has no difficulty.
  std::optional<Evidence> evidence;
  /// Each factor's part of the difficulty; they add up to it.
  PerFactor points;

  /// The route that asks least of the player, which need not be a shortest one. It and all that follows are
  /// empty when the budget reached no win.
  Moves route;
  std::vector<RouteStep> steps;
  /// The few steps that ask most, in the route's order.
  std::vector<std::size_t> key_steps;
  /// The few that tempt most and lead furthest, in the route's order.
  std::vector<Trap> traps;
};

Explanation explain(Rater& rater, const Game& game, const Board& board, const Budget& budget,
                    const Model& model);

}  // namespace levelsmith
