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

/// What one unit of work looks for.
struct Target {
  /// Draws where in the wanted ranges it lies, so that a run covers them rather than hugging an end.
  Target(const Plan& plan, const Lane& wanted, Random& random);

  const Lane& lane;
  double difficulty;
  /// 0 when any length will do.
  int length = 0;
  BoardSpec spec;
  /// Of one search.
  Budget budget;
  /// The search keeps to boards of about this size for as long as they lead on, as its time goes on their
  /// states.
  std::uint64_t cheap_states = 0;
};

/// Weighs candidates against a target, cheapest test first, and charges the meter for it.
class Fitness {
 public:
  Fitness(const Plan& plan, const Target& target, Rater& rater, Meter& meter)
      : plan_(plan),
        target_(target),
        designer_(plan.game().designer()),
        rater_(rater),
        meter_(meter),
        budget_(target.budget) {}

  /// From now on, gives up on a board with more states than this.
  void limit_states(std::uint64_t states) {
    budget_.max_states = std::min(states, target_.budget.max_states);
  }
  /// False if a piece is plainly no tool. The searches for that lack the piece, so they are far smaller than
  /// the board's.
  bool may_use_its_tools(const Board& board);
  /// Solves the board. On failure, `failure` says why.
  std::optional<int> length_of(const Board& board);
  /// The same, with the goal moved farthest where the game can do that.
  std::optional<int> stretched_length_of(Board& board);
  /// Fills in all but the board. False when the budget does not cover the board's states.
  bool score(Candidate& candidate);
  /// Adds the costly tests, of tags, padding and edges, to the candidate that was scored last.
  void examine(Candidate& candidate);
  /// Whether every amount of room around the board leaves its length and band as they are.
  bool is_open(const Candidate& candidate);

  [[nodiscard]] std::uint64_t cheap_states() const { return target_.cheap_states; }
  [[nodiscard]] Reason failure() const { return failure_; }
  /// How far the score is below the aim; negative above it.
  [[nodiscard]] double shortfall(const Candidate& candidate) const {
    return target_.difficulty - candidate.score.unrounded;
  }

 private:
  static void penalise(Candidate& candidate, Reason reason, double amount);
  [[nodiscard]] double merit(const Candidate& candidate) const;
  Answer solve(const Board& board);
  Score score_of(const Board& board);
  bool has_tag(const Candidate& candidate, std::string_view tag);
  void examine_tools(Candidate& candidate);
  void examine_edges(Candidate& candidate);
  int missing_hazards(const Board& board);

  const Plan& plan_;
  const Target& target_;
  const Designer& designer_;
  Rater& rater_;
  Meter& meter_;
  Budget budget_;
  Reason failure_ = Reason::unsolvable;
};

}  // namespace levelsmith::generation
