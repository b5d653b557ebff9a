#pragma once

#include <array>
#include <string_view>

#include "games/snakebird/snakebird.hpp"

// What the reader and the writer of Snakefall links share.
namespace levelsmith::snakefall {

inline constexpr std::string_view current_tag = "HyRr4JK1";
/// In its maps, fruit is a tile.
inline constexpr std::string_view old_tag = "3tFRIoTU";
inline constexpr std::string_view replay_tag = "nmGTi8PB&";

/// The tile that each of the digits 0 to 5 stands for.
inline constexpr std::array tiles{snakebird::air, snakebird::ground, snakebird::spike,
                                  snakebird::air, snakebird::exit,   snakebird::portal};
inline constexpr char fruit_digit = '3';

/// In the order of `PieceKind`.
inline constexpr std::string_view object_letters = "sbf";

/// `*`, one of these and a character stand for a run, of `shortest_run` plus the place in this list.
inline constexpr std::string_view run_counts =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
inline constexpr std::size_t shortest_run = 4;

}  // namespace levelsmith::snakefall
