#pragma once

#include <memory>

#include "games/expander.hpp"
#include "games/snakebird/census.hpp"

// The fast path for boards with several things, where a bitboard spans many words. It decides the moves in
// which things only slide, fall or die, which are nearly all, at a cost that follows the things' cells and
// not the board's. Any move that comes near a fruit, an open exit or a portal is left to `Rules`.
namespace levelsmith::snakebird {

bool suits_express(const Board& board, const Census& census);

/// For keys of one or two words.
template <int KeyWords>
std::unique_ptr<Expander<KeyWords>> make_express(const Board& board, const Census& census);

}  // namespace levelsmith::snakebird
