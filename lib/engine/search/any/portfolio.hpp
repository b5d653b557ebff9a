#pragma once

#include "engine/game/game.hpp"

namespace levelsmith {

/// The general search for a win of any length, on the threads of the current task arena. It answers
/// `solvable`, `unsolvable` or `over_budget`, and only a deadline can make that depend on the threads.
Answer search_portfolio(const Game& game, const Board& board, const Budget& budget);

}  // namespace levelsmith
