#pragma once

#include <cstdint>
#include <string_view>

#include "engine/core/move.hpp"
#include "engine/graph/budget.hpp"

namespace levelsmith {

/// `solvable` is for a win that is not proved shortest.
enum class Status : std::uint8_t { solved, unsolvable, over_budget, invalid, solvable };

constexpr std::string_view name_of(Status status) {
  constexpr std::array<std::string_view, 5> names{"solved", "unsolvable", "over-budget", "invalid",
                                                  "solvable"};
  return names[static_cast<int>(status)];
}

constexpr bool has_win(Status status) {
  return status == Status::solved || status == Status::solvable;
}

/// Whether more budget could tell more.
constexpr bool is_unsettled(Status status) {
  return status == Status::over_budget || status == Status::solvable;
}

enum class Want : std::uint8_t { length, moves };

struct Answer {
  Status status = Status::invalid;
  /// The fewest moves, when solved.
  int length = 0;
  /// One shortest solution, unless only the length was asked for. When solvable, the best win known.
  Moves moves;
  /// How far the search went: its lower bound, and its peak memory and disk.
  SearchProgress reached;
  /// The length of `moves`, when solvable.
  int upper_bound = 0;

  /// Of the best win known; 0 for none.
  [[nodiscard]] int best_length() const { return status == Status::solvable ? upper_bound : length; }
};

/// The answer of a search that ran to its end; a length of 0 means that there is no way.
inline Answer proved_answer(int length, std::uint64_t states, Moves moves = {}) {
  return {length > 0 ? Status::solved : Status::unsolvable, length, std::move(moves), {length, states}};
}

/// The answer of a search that found a win, of whatever length.
inline Answer found_answer(Moves win, SearchProgress reached) {
  const int upper_bound = static_cast<int>(win.size());
  return {Status::solvable, 0, std::move(win), reached, upper_bound};
}

/// The counts of a level's state graph, which docs/formats.md defines.
struct Metrics {
  std::uint64_t states = 0;
  std::uint64_t safe_moves = 0;
  double optimal_solutions = 0;
  std::uint64_t dead_states = 0;
  /// False when the budget cut the exploration short.
  bool exact = false;

  [[nodiscard]] double branching() const {
    return states == 0 ? 0 : static_cast<double>(safe_moves) / static_cast<double>(states);
  }

  [[nodiscard]] double dead_share() const {
    return states == 0 ? 0 : static_cast<double>(dead_states) / static_cast<double>(states);
  }

  friend bool operator==(const Metrics&, const Metrics&) = default;
};

}  // namespace levelsmith
