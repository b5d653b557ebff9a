#pragma once

#include <cstdint>

#include "games/critic.hpp"
#include "games/game.hpp"
#include "search/budget.hpp"

namespace levelsmith {

/// Plays a level whose state graph is out of reach, always trying the best-looking position next, until it
/// wins or has seen `most_states`. Returns the vain tries, as `Player::count_vain_tries` counts them, which
/// tell a level that is large but plain from one that resists.
double scout(const Game& game, const Board& board, const Reading& reading, std::uint64_t most_states,
             const Budget& budget);

}  // namespace levelsmith
