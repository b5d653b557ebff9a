#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "engine/game/level.hpp"
#include "engine/graph/answer.hpp"
#include "engine/search/solver.hpp"

namespace levelsmith {

struct Shortcut {
  /// A shortest solution.
  Moves moves;
  /// How many moves it has in common with the author's, at the start.
  std::size_t shared_moves = 0;
  /// Where the one who makes its next move then stands.
  std::optional<Cell> parting_cell;
  /// With more budget, it might follow the author further.
  bool was_cut_short = false;
};

/// Finds the shortest solution that follows the author's longer one furthest, so that the two part where a
/// move is really saved. On a large level it settles for the solution in `answer`.
Shortcut trace_shortcut(Solver& solver, const Level& level, const Answer& answer,
                        std::span<const Move> authors, const Budget& budget);

/// A clause that names the aids and actors that the shortcut does without, or nothing.
/// `authors` is a winning solution, or empty.
std::string describe_spared_aids(const Level& level, std::span<const Move> shortcut,
                                 std::span<const Move> authors);

}  // namespace levelsmith
