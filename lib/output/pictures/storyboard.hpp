#pragma once

#include <span>
#include <vector>

#include "engine/core/move.hpp"
#include "output/pictures/card.hpp"

namespace levelsmith {

/// Positions along a solution, each captioned with the few moves that lead to the next.
std::vector<Card> storyboard(const Card& start, std::span<const Move> moves);

}  // namespace levelsmith
