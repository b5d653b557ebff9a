#pragma once

#include <optional>

#include "engine/design/generate/meter.hpp"
#include "engine/design/generate/plan.hpp"
#include "engine/game/designer.hpp"
#include "engine/rating/rater.hpp"

namespace levelsmith::generation {

/// A solvable board, scored.
struct Candidate {
  Board board;
  Score score;
  /// Higher is better. It slopes toward the target, so a board that misses still shows the way.
  double fitness = 0;
  /// The first way in which it misses.
  std::optional<Reason> fault;
};

/// Weighs candidates against one unit's target, cheapest test first, and charges the meter for it.
class Fitness {
 public:
  /// Draws where in the wanted ranges this unit aims, so that a run covers them rather than hugging an end.
  Fitness(const Plan& plan, const Lane& lane, const BoardSpec& spec, Rater& rater, Meter& meter,
          Random& random);

  /// Solves the board. On failure, `failure` says why.
  std::optional<int> length_of(const Board& board);
  /// The same, with the goal moved farthest where the game can do that.
  std::optional<int> stretched_length_of(Board& board);
  /// Fills in all but the board. False when the budget does not cover the board's states.
  bool score(Candidate& candidate);
  /// Adds the costly tests, of tags and padding, to the candidate that was scored last.
  void examine(Candidate& candidate);

  [[nodiscard]] Reason failure() const { return failure_; }
  /// How far the score is below the aim; negative above it.
  [[nodiscard]] double shortfall(const Candidate& candidate) const {
    return difficulty_aim_ - candidate.score.unrounded;
  }
  [[nodiscard]] int length_aim() const { return length_aim_; }

 private:
  static void penalise(Candidate& candidate, Reason reason, double amount);
  [[nodiscard]] double merit(const Candidate& candidate) const;
  int missing_hazards(const Board& board);

  const Plan& plan_;
  const Lane& lane_;
  const BoardSpec& spec_;
  const Designer& designer_;
  Rater& rater_;
  Meter& meter_;
  double difficulty_aim_;
  /// 0 when any length will do.
  int length_aim_ = 0;
  Reason failure_ = Reason::unsolvable;
};

}  // namespace levelsmith::generation
