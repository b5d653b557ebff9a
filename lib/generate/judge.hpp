#pragma once

#include <optional>

#include "games/designer.hpp"
#include "generate/meter.hpp"
#include "generate/plan.hpp"
#include "rating/rater.hpp"

namespace levelsmith::generation {

/// A solvable board, scored.
struct Specimen {
  Board board;
  Score score;
  /// Higher is better. It slopes toward the target, so a board that misses still shows the way.
  double fitness = 0;
  /// The first way in which it misses.
  std::optional<Reason> fault;
};

/// Weighs candidates against one unit's target, cheapest test first, and charges the meter for it.
class Judge {
 public:
  /// Draws where in the wanted ranges this unit aims, so that a run covers them rather than hugging an end.
  Judge(const Plan& plan, const Lane& lane, const Brief& brief, Rater& rater, Meter& meter, Random& random);

  /// Solves the board. On failure, `failure` says why.
  std::optional<int> length_of(const Board& board);
  /// The same, with the goal moved farthest where the game can do that.
  std::optional<int> stretched_length_of(Board& board);
  /// Fills in all but the board. False when the budget does not cover the board's states.
  bool score(Specimen& specimen);
  /// Adds the costly tests, of tags and padding, to the specimen that was scored last.
  void examine(Specimen& specimen);

  [[nodiscard]] Reason failure() const { return failure_; }
  /// How far the score is below the aim; negative above it.
  [[nodiscard]] double shortfall(const Specimen& specimen) const {
    return difficulty_aim_ - specimen.score.unrounded;
  }
  [[nodiscard]] int length_aim() const { return length_aim_; }

 private:
  static void penalise(Specimen& specimen, Reason reason, double amount);
  [[nodiscard]] double merit(const Specimen& specimen) const;
  int missing_hazards(const Board& board);

  const Plan& plan_;
  const Lane& lane_;
  const Brief& brief_;
  const Designer& designer_;
  Rater& rater_;
  Meter& meter_;
  double difficulty_aim_;
  /// 0 when any length will do.
  int length_aim_ = 0;
  Reason failure_ = Reason::unsolvable;
};

}  // namespace levelsmith::generation
