#pragma once

namespace levelsmith {

/// What the planner met in a level.
struct Evidence {
  double branching = 0;
  double wasted_tries = 0;
  // These are along the easiest route, as in `Planner::Tally`.
  double bits = 0;
  double counter_moves = 0;
  double traps = 0;
  double switches = 0;

  /// The part of the route's bits that counts, up to 1. With undo at hand, a string of forks whose wrong
  /// turns are each soon refuted asks less than its bits add up to.
  [[nodiscard]] double depth() const;
  /// What counts of something on the route. It grows ever more slowly, so that no one trick, repeated, makes
  /// a level hard.
  [[nodiscard]] double size_of(double amount) const;
};

}  // namespace levelsmith
