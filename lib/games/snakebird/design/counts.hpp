#pragma once

#include "engine/game/designer.hpp"

namespace levelsmith::snakebird {

/// `Designer::complete`.
UpperBounds complete_counts(BoardSpec& spec, const Purpose& purpose, bool classic);

bool has_counts(const BoardSpec& spec, const Board& board);

}  // namespace levelsmith::snakebird
