#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/game/game.hpp"
#include "engine/game/inspector.hpp"
#include "engine/graph/answer.hpp"
#include "engine/graph/budget.hpp"
#include "engine/search/solver.hpp"

namespace levelsmith {

/// What taking away an idle element leaves as it was.
struct Play {
  /// Empty for an unsolvable level.
  std::optional<int> length;
  Metrics metrics;

  friend bool operator==(const Play&, const Play&) = default;
};

/// Empty when the budget does not cover the whole state graph.
std::optional<Play> measure_play(Solver& solver, const Game& game, const Board& board, const Budget& budget);

/// Whether a board plays as `play` says. It explores little more than `play.metrics.states` states.
/// Empty when the budget is too small to tell.
std::optional<bool> plays_as(Solver& solver, const Game& game, const Board& board, const Play& play,
                             const Budget& budget);

/// The most that `find_idle` takes on: (states + cells) x (elements + 1).
inline constexpr std::uint64_t max_idle_work = 10'000'000;

/// The most states that a board may have within `max_idle_work`.
std::uint64_t max_idle_states(const Board& board, std::size_t elements);

/// The elements that change nothing, each taken away alone: two of them may still matter together.
/// Empty when the level passes `max_idle_work` or the budget.
std::optional<std::vector<Element>> find_idle(Solver& solver, const Game& game, const Board& board,
                                              const Budget& budget);

}  // namespace levelsmith
