#pragma once

#include <span>
#include <vector>

#include "engine/game/game.hpp"

namespace levelsmith {

/// A solution told by what happens in it, whatever its directions: its events in order, each once for as long
/// as it goes on, with a 0 for each long stretch in which nothing happens.
using Idea = std::vector<Events>;

Idea idea_of(const Game& game, const Board& board, std::span<const Move> solution);

}  // namespace levelsmith
