#pragma once

#include "engine/core/board.hpp"
#include "engine/graph/answer.hpp"

// For levels that are too large for the fewest moves to be found. docs/benchmarks.md describes the methods.
namespace levelsmith::sokoban_solver {

/// As `Game::find_win`.
Answer search_any_win(const Board& board, const Budget& budget);
/// As `Game::shorten`.
Moves shorten_by_pushes(const Board& board, const Moves& win, const Budget& budget);
/// As `Game::solve_decisions`.
Answer search_fewest_pushes(const Board& board, const Budget& budget);

}  // namespace levelsmith::sokoban_solver
