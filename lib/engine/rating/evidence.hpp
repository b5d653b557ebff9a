#pragma once

#include "engine/game/factor.hpp"

namespace levelsmith {

/// What was measured of a level, before any weight is given to it.
struct Evidence {
  /// The fewest moves or, over budget, a guess at them.
  int length = 0;
  /// As `Evaluator::walk`.
  int walk = 0;
  double branching = 0;
  double wasted_tries = 0;
  // These are along the easiest route, as in `Player::Tally`.
  double bits = 0;
  double counter_moves = 0;
  double traps = 0;
  double switches = 0;

  /// The moves beyond a plain walk.
  [[nodiscard]] int detour() const { return length > walk ? length - walk : 0; }
  /// The vain tries that count: a route that is easy to find is found before a hard one is worked through.
  [[nodiscard]] double effort() const;

  /// The part of the route's decisions, counter-moves and traps that counts, up to 1. With undo at hand, a
  /// string of forks whose wrong turns are each soon refuted asks less than its bits add up to.
  [[nodiscard]] double depth() const;

  /// Each grows ever more slowly, so that no one trick, repeated, makes a level hard.
  [[nodiscard]] PerFactor factors() const;
};

}  // namespace levelsmith
