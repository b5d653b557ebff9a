#pragma once

#include <string_view>

namespace levelsmith {

/// No game has a longer side, so the reader holds no more.
inline constexpr int max_board_side = 1000;

/// How a terminal shows an empty cell in colour.
inline constexpr std::string_view coloured_empty_cell = "·";

/// A typed character as the alphabets have it, whichever its letter case.
constexpr char fold_tile(char typed) {
  if (typed == 'v' || typed == 'V') return 'v';
  return typed >= 'a' && typed <= 'z' ? static_cast<char>(typed - 'a' + 'A') : typed;
}

bool is_tile_of_any_game(char typed);

/// Checks many cells at a time.
bool all_in_alphabet(std::string_view cells, std::string_view alphabet);

}  // namespace levelsmith
