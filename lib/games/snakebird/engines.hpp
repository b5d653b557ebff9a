#pragma once

#include "games/expander.hpp"
#include "games/snakebird/express/express.hpp"
#include "games/snakebird/lone_bird/lone_bird.hpp"
#include "games/snakebird/rules.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

struct Engines {
  /// Tried before the general search, when only the length is wanted.
  static constexpr auto quick_length = shortest_for_lone_bird;

  /// Calls `visit` with the quickest expander that holds the board. All of them give the same keys.
  template <class Visit>
  static auto with_expander(const Snakebird& game, const Board& board, const Visit& visit) {
    const Census census(board, game.is_classic());
    constexpr SizeClass one_bird{.birds = 1, .blocks = 0, .bare = true};
    constexpr SizeClass two_birds{.birds = 2, .blocks = 0, .bare = true};
    constexpr SizeClass one_bird_wide{.board_words = 2, .birds = 1, .blocks = 0, .bare = true};
    constexpr SizeClass vast{.board_words = max_side,
                             .key_words = 24,
                             .trail_words = 12,
                             .fruit_words = 3,
                             .birds = max_birds,
                             .blocks = max_blocks};
    if (!one_bird_wide.fits(census) && !two_birds.fits(census) && suits_express(board, census)) {
      if (census.key_bits() <= word_bits) return visit(*make_express<1>(board, census));
      return visit(*make_express<2>(board, census));
    }
    return with_first_fit<one_bird, two_birds, one_bird_wide, roomy_class, large_class, vast, largest_class>(
        census, [&]<SizeClass Class>() {
          const Rules<Class> rules(board, census);
          return visit(RulesExpander(rules));
        });
  }
};

}  // namespace levelsmith::snakebird
