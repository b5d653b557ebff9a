#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "engine/design/generate/recipe.hpp"
#include "engine/game/designer.hpp"

namespace levelsmith::generation {

/// A span of difficulty that some of the work aims at.
struct Lane {
  Range<double> difficulty;
  std::uint64_t most_levels = 0;
};

/// A recipe that has been checked, with its defaults filled in and its counts cut to its share.
struct Plan {
  /// A board with fewer cells holds few levels.
  static constexpr int roomy_area = 36;

  Recipe recipe;
  std::vector<BoardSpec> specs;
  /// The same before the game filled in what was left open, which it may do anew for each level.
  std::vector<BoardSpec> asked_specs;
  /// What a lesson is better without, but may have.
  std::vector<std::string_view> shunned_tags;
  /// Where no tag is asked of a game from a file, those of the rules that its designer has named. Most levels
  /// are built round one, so that a run shows them all, and not only those of the file's levels.
  std::vector<std::string_view> themes;
  /// The mechanics that must be tools on any board that has the thing.
  std::vector<const Mechanic*> tools;
  std::vector<Lane> lanes;
  std::uint64_t count = 0;
  std::optional<std::uint64_t> candidates;
  std::optional<std::chrono::milliseconds> time;
  /// The part of that which went on planning.
  std::chrono::milliseconds time_spent{};
  /// Whether the least length is that of the game's own levels, and not the user's.
  bool has_usual_length = false;
  /// Of one candidate.
  Budget budget;
  /// How many candidates' budgets fit in the memory at once.
  std::uint64_t most_workers = 1;

  [[nodiscard]] const Game& game() const { return *recipe.game; }
  [[nodiscard]] Purpose purpose() const;
  /// One of the specs, for a level of about that difficulty with those tags, and the states that its boards
  /// may have.
  [[nodiscard]] std::pair<BoardSpec, Budget> draw_spec(double difficulty,
                                                       const std::vector<std::string>& tags,
                                                       Random& random) const;
  [[nodiscard]] std::size_t lane_of(std::uint64_t unit) const { return unit % lanes.size(); }
};

/// Throws `InputError` when it is plain that no level can meet the recipe. If `stop` or the recipe's time
/// ends the study of a game's own levels, a run of the plan ends at once.
Plan make_plan(Recipe recipe, const std::atomic<bool>* stop = nullptr);

}  // namespace levelsmith::generation
