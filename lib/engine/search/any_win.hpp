#pragma once

#include <optional>

#include "engine/game/level.hpp"
#include "engine/search/solver.hpp"

// For levels whose fewest moves may be out of reach. Every win that these give has been replayed. They use
// the threads of the current task arena.
namespace levelsmith {

/// The level's own solution up to its win; empty if it has none that wins.
Moves given_win(const Level& level);

/// Stops at the first win, which is `known` if there is one. The status is `solved` only if the bounds meet.
Answer find_any_win(const Game& game, const Board& board, const Budget& budget, Moves known = {});

/// A win that is no longer. It ends at the budget, or once it has looked long for no gain.
Moves shorten_win(const Game& game, const Board& board, Moves win, const Budget& budget);

/// The fewest moves if the budget allows, and otherwise the shortest win that it finds, starting from
/// `known`. With a deadline, it improves on that for as long as time remains.
Answer best_answer(Solver& solver, const Game& game, const Board& board, const Budget& budget, Want want,
                   Moves known = {});

/// What `solve` gives. Only with a deadline does it look for a longer win; the level's own always counts.
Answer shortest_answer(Solver& solver, const Level& level, const Budget& budget, Want want);

/// As `Game::solve_decisions`.
std::optional<Answer> fewest_decisions(const Game& game, const Board& board, const Budget& budget);

/// The better of the two bounds and the larger costs of both searches, and `win` if the first has no proof.
Answer with_win(Answer answer, Moves win, const SearchProgress& other = {});

}  // namespace levelsmith
