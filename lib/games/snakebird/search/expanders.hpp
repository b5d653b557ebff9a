#pragma once

#include "engine/graph/expander.hpp"
#include "games/snakebird/fast_path/fast_expander.hpp"
#include "games/snakebird/lone_bird/lone_bird.hpp"
#include "games/snakebird/rules/rules.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

struct Engines {
  /// Tried before the general search, when only the length is wanted.
  static constexpr auto quick_length = shortest_for_lone_bird;

  /// Calls `visit` with the quickest expander that holds the board. All of them give the same keys.
  template <class Visit>
  static auto with_expander(const Snakebird& game, const Board& board, const Visit& visit) {
    const KeyLayout layout(board, game.is_classic());
    constexpr SizeClass one_bird{.birds = 1, .blocks = 0, .bare = true};
    constexpr SizeClass two_birds{.birds = 2, .blocks = 0, .bare = true};
    constexpr SizeClass one_bird_wide{.board_words = 2, .birds = 1, .blocks = 0, .bare = true};
    constexpr SizeClass vast{.board_words = max_side,
                             .key_words = 24,
                             .trail_words = 12,
                             .fruit_words = 3,
                             .birds = max_birds,
                             .blocks = max_blocks};
    if (!one_bird_wide.fits(layout) && !two_birds.fits(layout) && suits_fast_path(board, layout)) {
      if (layout.key_bits() <= word_bits) return visit(*make_fast_expander<1>(board, layout));
      return visit(*make_fast_expander<2>(board, layout));
    }
    return with_first_fit<one_bird, two_birds, one_bird_wide, roomy_class, large_class, vast, largest_class>(
        layout, [&]<SizeClass Class>() {
          const Rules<Class> rules(board, layout);
          return visit(RulesExpander(rules));
        });
  }
};

}  // namespace levelsmith::snakebird
