#pragma once

#include "engine/design/generate/fitness.hpp"

namespace levelsmith::generation {

/// All that the steps of one unit of work share.
struct UnitContext {
  const Plan& plan;
  const BoardSpec& spec;
  const Budget& budget;
  const Designer& designer;
  Random& random;
  Rater& rater;
  Meter& meter;
  Fitness& fitness;

  [[nodiscard]] const Game& game() const { return plan.game(); }

  /// Copies the parent and edits it once, or now and then a few times, to cross a dip.
  bool mutate(const Board& parent, Board& child) const {
    child = parent;
    bool is_sound = designer.mutate(spec, random, child);
    while (is_sound && random.below(4) == 0) is_sound = designer.mutate(spec, random, child);
    if (!is_sound) meter.reject(Reason::malformed);
    return is_sound;
  }
};

/// Close to exponential, halving with each unit, without the maths library's rounding.
double draw_leniency(Random& random);

// The steps, each in a file of its own.

/// Anneals a solvable board toward more moves, by its length alone, until it takes `enough` or the work is
/// spent. Leaves the longest that it saw.
void lengthen(const UnitContext& context, Board& board, int enough, std::uint64_t work);

struct ClimbLimits {
  /// The work after which the best board on target will do, though it is not at the aim.
  std::uint64_t work = 0;
  /// The work without progress after which it gives up on reaching the target.
  std::uint64_t patience = 0;
  /// Of any board.
  std::uint64_t most_states = UINT64_MAX;
};

/// Edits a board that was drawn after one of the game's own until it is small enough to rate, and as far as
/// the patience goes, new and long enough. False if it is not solvable, or stays too large.
bool drift(const UnitContext& context, Board& board, const ClimbLimits& effort);

/// Mutates an archive that starts with the board last scored, and returns the fittest that was on target.
std::optional<Candidate> climb(const UnitContext& context, Candidate start, const ClimbLimits& effort);

/// Of the positions that can be reached with no piece gone, the one farthest from a win, as a level.
/// Empty when that is the start itself.
std::optional<Board> farthest_restart(Solver& solver, const Game& game, const Board& board,
                                      const Budget& budget);

/// Smooths the terrain of a board that is on target, wherever that makes it no less fit.
void smooth_terrain(const UnitContext& context, Candidate& candidate);

/// Frames and polishes a board that is on target, as far as the recipe allows. Says why, if it no longer is.
std::optional<Reason> finish(const UnitContext& context, Candidate& candidate);

}  // namespace levelsmith::generation
