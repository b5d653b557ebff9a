#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/game/board_spec.hpp"
#include "engine/game/game.hpp"
#include "engine/search/solver.hpp"

namespace levelsmith::generation {

struct Removal {
  /// What the game calls it.
  std::string_view noun;
  std::vector<Cell> cells;
};

struct Polished {
  Board board;
  std::vector<Removal> removals;
  /// The moves that were to keep winning, less those of any actor that was removed.
  std::optional<Moves> kept_solution;
};

/// Takes away, within the free cells, all that adds nothing to a solvable level: hazards, aids and
/// terrain without which it plays the same, and actors and items that are padding. A `solution` that wins
/// will still win, and required tags that hold will still hold. Empty when the level is unsolvable, or the
/// budget does not cover its states.
std::optional<Polished> polish(Solver& solver, const Game& game, const Board& board, const FreeCells& free,
                               const Budget& budget, const std::optional<Moves>& solution = {},
                               const std::vector<std::string>& required_tags = {});

}  // namespace levelsmith::generation
