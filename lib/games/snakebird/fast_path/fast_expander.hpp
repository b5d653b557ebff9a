#pragma once

#include <memory>

#include "engine/graph/expander.hpp"
#include "games/snakebird/rules/key_layout.hpp"

// The fast path for boards with several things, where a bitboard spans many words. It takes many states at a
// time, in vector registers, and decides the moves in which things only slide, fall or die, which are nearly
// all. A move that meets a fruit, an open exit or a portal is left to `Rules`.
namespace levelsmith::snakebird {

bool suits_fast_path(const Board& board, const KeyLayout& layout);

std::unique_ptr<AnyExpander> make_fast_expander(const Board& board, const KeyLayout& layout);

}  // namespace levelsmith::snakebird
