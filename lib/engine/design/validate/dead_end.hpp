#pragma once

#include <string>

#include "engine/game/level.hpp"
#include "engine/graph/answer.hpp"
#include "engine/search/solver.hpp"

namespace levelsmith {

struct DeadEnd {
  std::string reason;
  /// What the reason is about, or else where play starts.
  Cell cell;
  /// With more budget, the reason might be more telling.
  bool was_cut_short = false;
};

/// Says how far play can get in a level that the search in `answer` proved unsolvable.
DeadEnd explain_dead_end(Solver& solver, const Level& level, const Answer& answer, const Budget& budget);

}  // namespace levelsmith
