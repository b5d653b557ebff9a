#pragma once

#include "engine/core/bits.hpp"
#include "games/snakebird/rules/key_layout.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

/// The capacities that one instantiation of the rules is compiled for. Each costs seconds of every build, so
/// docs/benchmarks.md says what it earns.
struct SizeClass {
  int board_words = 1;
  int key_words = 1;
  int trail_words = 1;
  int fruit_words = 1;
  int birds = 4;
  int blocks = 7;
  /// Exactly `birds` birds under the contest's rules, so that loops unroll and pushing is compiled out.
  bool bare = false;

  /// A row of 64 cells is too long for a plain shift, and only the widest bitboards pay for the other kind.
  [[nodiscard]] constexpr bool takes_word_wide_rows() const { return board_words == max_side; }

  [[nodiscard]] bool fits(const KeyLayout& layout) const {
    return layout.size.area() <= board_words * word_bits &&
           (layout.size.cols < word_bits || takes_word_wide_rows()) &&
           layout.key_bits() <= key_words * word_bits &&
           // A trail is one link longer in the middle of a move.
           layout.trail_bits + 2 < trail_words * word_bits && layout.fruit < fruit_words * word_bits &&
           layout.blocks <= blocks &&
           (bare ? layout.birds == birds && !layout.classic : layout.birds <= birds);
  }
};

inline constexpr SizeClass large_class{
    .board_words = 16, .key_words = 6, .trail_words = 4, .fruit_words = 2, .birds = max_birds, .blocks = 32};

/// Holds every board within the limits: eight trails of a bird that fills the board would fit in its key.
inline constexpr SizeClass largest_class{.board_words = max_side,
                                         .key_words = 1056,
                                         .trail_words = 130,
                                         .fruit_words = 3,
                                         .birds = max_birds,
                                         .blocks = max_blocks};

/// Calls `visit` with the first of the classes that fits, or else the last, as its template argument.
template <SizeClass First, SizeClass... Rest, class Visit>
auto with_first_fit(const KeyLayout& layout, const Visit& visit) {
  if constexpr (sizeof...(Rest) > 0) {
    if (!First.fits(layout)) return with_first_fit<Rest...>(layout, visit);
  }
  return visit.template operator()<First>();
}

}  // namespace levelsmith::snakebird
