#pragma once

#include "engine/game/factor.hpp"
#include "engine/rating/level_analysis.hpp"

namespace levelsmith::formula_1 {

// Formula 1 stays for the databases and model files that use it.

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
  /// The wasted tries that count: a route that is easy to find is found before a hard one is worked through.
  [[nodiscard]] double effort() const;

  /// The part of the route's decisions, counter-moves and traps that counts, up to 1. With undo at hand, a
  /// string of forks whose wrong turns are each soon refuted asks less than its bits add up to.
  [[nodiscard]] double depth() const;

  /// Each grows ever more slowly, so that no one trick, repeated, makes a level hard.
  [[nodiscard]] PerFactor factors() const;
};

/// Of a level whose graph holds a win.
Evidence watch_player(const Game& game, LevelAnalysis& level);

/// With no route to follow, the route is taken to ask what one typically does after as many wasted tries. Those
/// are counted by always trying the best-looking position next.
Evidence guess_evidence(const Game& game, const Board& board, const LevelAnalysis& level, const Budget& budget);

/// The points themselves up to a knee, and from there a curve that never reaches 100.
double difficulty_of_points(double points);

}  // namespace levelsmith::formula_1
