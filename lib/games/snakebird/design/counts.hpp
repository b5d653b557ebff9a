#pragma once

#include "engine/game/designer.hpp"

namespace levelsmith::snakebird {

/// `Designer::complete`.
UpperBounds complete_stock(BoardSpec& spec, const Purpose& purpose, bool classic);

bool has_stock(const Stock& stock, const Board& board);

}  // namespace levelsmith::snakebird
