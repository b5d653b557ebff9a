#pragma once

#include <string>

#include "engine/game/entry.hpp"
#include "engine/graph/answer.hpp"
#include "engine/graph/budget.hpp"
#include "engine/search/solver.hpp"

namespace levelsmith {

struct Checks {
  /// Adds the limits of the game's contest.
  bool contest = false;
  /// Warnings fail a level too.
  bool strict = false;
  /// Otherwise no finding and no report gives away a move.
  bool show_solutions = false;
};

/// All that is known of one level.
struct Validation {
  /// Has moves only where solutions are shown.
  Answer answer;
  /// The reader's too, in the order of the file.
  Diagnostics findings;
  /// Empty unless the level is playable.
  std::string id;
  bool given_solution_wins = false;
  /// The level is solved, but too large to look for elements that change nothing.
  bool idle_check_skipped = false;
  /// More budget could change the validation.
  bool was_cut_short = false;

  /// It is an ending or a picture, or stands for a file as a whole.
  bool needs_no_win = false;

  /// A puzzle that is not known to be solvable never passes.
  [[nodiscard]] bool passes(const Checks& checks) const {
    const bool is_solvable = has_win(answer.status) || given_solution_wins || needs_no_win;
    return is_solvable && (checks.strict ? findings.empty() : !has_errors(findings));
  }
};

/// Makes every check that needs no other level.
Validation check_level(Solver& solver, const Entry& entry, const Checks& checks, const Budget& budget);

}  // namespace levelsmith
