#pragma once

#include <span>
#include <string>

#include "engine/core/move.hpp"
#include "output/pictures/card.hpp"

namespace levelsmith {

inline constexpr std::size_t max_film_moves = 2000;
inline constexpr int max_film_side = 2000;

/// An animated GIF of the moves being played on the card, up to the first that wins, loses or is refused.
/// `width` is in pixels, or 0 to suit the board. Throws `InputError` past the limits above.
std::string film_bytes(const Card& card, std::span<const Move> moves, int width);

}  // namespace levelsmith
