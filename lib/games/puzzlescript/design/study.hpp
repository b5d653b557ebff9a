#pragma once

#include <optional>
#include <vector>

#include "games/puzzlescript/design/habits.hpp"

namespace levelsmith::puzzlescript {

/// What short searches tell of a game's own levels.
struct Study {
  struct Model {
    /// Its place in `Habits::levels`.
    std::size_t level = 0;
    /// Empty unless it was solved.
    Moves solution;
    /// 0 unless it is also small enough to rate.
    std::uint64_t states = 0;
    /// As below, but its own.
    std::uint64_t work_of_a_batch = 0;
  };

  /// In states of a quick game.
  [[nodiscard]] std::uint64_t work_of_search(const SearchProgress& reached) const;

  std::vector<Model> models;
  /// The median of those that were solved, and a twelfth more.
  std::optional<int> usual_length;
  std::uint64_t work_of_loading = 0;
  /// Of as many states as the engine plays at once.
  std::uint64_t work_of_a_batch = 0;
};

/// Takes a second or two at most, and gives the same on any machine. Empty if the budget stopped it.
std::optional<Study> study_levels(const ScriptGame& game, const Habits& habits, const Budget& budget);

}  // namespace levelsmith::puzzlescript
