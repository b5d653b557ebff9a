#pragma once

#include <vector>

#include "engine/rating/rater.hpp"

namespace levelsmith {

/// One move of the likeliest route.
struct RouteStep {
  /// How many times the move doubles the chance of a win.
  double bits = 0;
  /// It starts a run of moves that look worse than another.
  bool is_counter_move = false;
  bool is_beside_trap = false;
  /// Proved: no play leads back to the position before it.
  bool is_point_of_no_return = false;
};

/// A move at which plays fail.
struct Mistake {
  /// The positions behind a trap are counted up to this many.
  static constexpr std::uint32_t most_positions = 10'000;

  /// From the start, the mistake last.
  Moves moves;
  /// Of the plays that fail.
  double share = 0;
  /// No win is left after it. Otherwise it is a false lead: it looks like progress, and is none.
  bool is_trap = false;
  bool is_tempting = false;
  /// How far play can go on behind a trap before nothing new is left; or how much a false lead adds to the
  /// way. In a graph of decisions it counts those.
  int depth = 0;
  std::uint32_t positions = 0;
};

/// Why a level has its difficulty.
struct Explanation {
  struct Part {
    Factor factor;
    double size = 0;
    /// The parts' points add up to the difficulty.
    double points = 0;
  };

  Rating rating;
  std::vector<Part> parts;
  /// Whether depths count decisions, and not moves.
  bool counts_decisions = false;

  /// The way in which the walker most often wins, which need not be a shortest one. It and all that follows
  /// are empty when the budget reached no win.
  Moves route;
  std::vector<RouteStep> steps;
  /// The few steps that gain most, in the route's order.
  std::vector<std::size_t> key_steps;
  /// The few likeliest traps beside the route, in its order.
  std::vector<Mistake> traps;

  /// The few commonest mistakes anywhere. Each stands for all that are made from its cell in its direction.
  std::vector<Mistake> mistakes;
  /// By cell, the share of the failed plays whose mistake is a move into it. Rare mistakes are left out.
  std::vector<double> heat;
  /// Of the failed plays, those that end in a trap.
  double trapped_share = 0;
};

Explanation explain(Rater& rater, const Game& game, const Board& board, const Budget& budget,
                    const Model& model);
/// As `Rater::rate` for a level, it makes do with any win.
Explanation explain(Rater& rater, const Level& level, const Budget& budget, const Model& model,
                    Moves known = {});

}  // namespace levelsmith
