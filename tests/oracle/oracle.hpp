#pragma once

#include <optional>

#include "core/board.hpp"
#include "core/move.hpp"
#include "games/game.hpp"
#include "search/answer.hpp"

// A second, naive version of every game, written straight from docs/rules.md with vectors and hash maps.
// It shares no rule or search code with the engine.
namespace levelsmith::oracle {

struct Verdict {
  std::optional<int> length;
  Metrics metrics;
};

/// Empty when there are more states than `max_states`.
std::optional<Verdict> examine(const Game& game, const Board& board, std::size_t max_states);

/// Stops at the first win.
std::optional<int> shortest(const Game& game, const Board& board);

/// Whether every move is legal and the last one wins.
bool wins(const Game& game, const Board& board, const Moves& moves);

}  // namespace levelsmith::oracle
