#pragma once

#include "games/designer.hpp"

namespace levelsmith::snakebird {

/// `Designer::complete`.
Ceilings complete_stock(Brief& brief, const Wishes& wishes, bool classic);

bool has_stock(const Stock& stock, const Board& board);

}  // namespace levelsmith::snakebird
