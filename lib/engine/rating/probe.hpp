#pragma once

#include <cstdint>

#include "engine/game/evaluator.hpp"
#include "engine/game/game.hpp"
#include "engine/graph/budget.hpp"

namespace levelsmith {

/// Plays a level whose state graph is out of reach, always trying the best-looking position next, until it
/// wins or has seen `most_states`. Returns the vain tries, as `Player::count_wasted_tries` counts them, which
/// tell a level that is large but plain from one that resists.
double probe(const Game& game, const Board& board, const Evaluator& evaluator, std::uint64_t most_states,
             const Budget& budget);

}  // namespace levelsmith
