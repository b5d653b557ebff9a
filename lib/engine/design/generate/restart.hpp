#pragma once

#include <optional>

#include "engine/game/game.hpp"
#include "engine/search/solver.hpp"

namespace levelsmith::generation {

/// Of the positions that can be reached with no piece gone, the one farthest from a win, as a level.
/// Empty when that is the start itself.
std::optional<Board> farthest_restart(Solver& solver, const Game& game, const Board& board,
                                      const Budget& budget);

}  // namespace levelsmith::generation
