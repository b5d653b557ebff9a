#pragma once

#include <functional>

#include "games/critic.hpp"
#include "games/snakebird/census.hpp"

namespace levelsmith::snakebird {

/// As `Reading::feats`.
using FeatFinder = std::function<Feats(StateKey from, int move)>;

FeatFinder feat_finder(const Board& board, const Census& census);

}  // namespace levelsmith::snakebird
