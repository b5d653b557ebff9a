#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/design/edit/tweak_goal.hpp"
#include "engine/game/board_spec.hpp"
#include "engine/rating/rating.hpp"

namespace levelsmith::tweak {

struct Request {
  Goal goal = Goal::harder;
  /// How many cells may change: 1 or 2.
  int most_cells = 1;
  /// The glyphs that an edit may put; all of the palette when empty.
  std::string glyphs;
  /// The most edits of two cells to try; by default, fewer the larger the level is.
  std::optional<std::uint64_t> most_pairs;
  std::size_t most_suggestions = 5;
  /// Its states are for each board, and its memory for all that are searched at once.
  Budget budget;
  Model model = Model::standard();
  /// Called from one thread at a time.
  std::function<void(std::uint64_t tried, std::uint64_t planned)> on_progress;
  /// Told at once of each board that helps, and likewise from one thread at a time.
  std::function<void(const Board&, const Trial&, TweakGoal::Merit)> on_helpful;
};

struct Advice {
  std::optional<Objection> objection;
  /// Not filled in when there is an objection.
  RatedLevel original;
  /// Best first. Each keeps the author's solution and par only if they still hold.
  std::vector<RatedLevel> suggestions;
  /// No edit closes the shortcut, and the suggestions only make it longer.
  bool falls_short = false;

  std::uint64_t tried = 0;
  /// Of those tried, the ones that the suggestions were picked from.
  std::uint64_t helpful = 0;
  std::uint64_t over_budget = 0;
  /// Edits that the budget or an interrupt left out.
  std::uint64_t untried = 0;
};

/// Tries edits of the free cells on the threads of the current task arena. The advice does not depend on
/// their number. Once the budget's stop flag is set, it ranks what it has. The level must be free of errors.
Advice find_edits(const Level& level, const FreeCells& free, const Request& request);

}  // namespace levelsmith::tweak
