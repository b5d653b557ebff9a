#pragma once

#include <optional>

#include "engine/core/board.hpp"
#include "engine/core/move.hpp"
#include "engine/game/game.hpp"
#include "engine/graph/answer.hpp"

// A second, naive version of every game, written straight from docs/rules.md with vectors and hash maps.
// It shares no rule or search code with the engine.
namespace levelsmith::oracle {

struct Truth {
  std::optional<int> length;
  Metrics metrics;
};

/// Empty when there are more states than `max_states`.
std::optional<Truth> examine(const Game& game, const Board& board, std::size_t max_states);

/// Stops at the first win.
std::optional<int> shortest(const Game& game, const Board& board);

/// Whether every move is legal and the last one wins.
bool wins(const Game& game, const Board& board, const Moves& moves);

}  // namespace levelsmith::oracle
