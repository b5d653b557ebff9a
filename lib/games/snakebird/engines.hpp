#pragma once

#include "games/snakebird/rules.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

struct Engines {
  /// Calls `visit` with the tightest instantiation of the rules that holds the board.
  template <class Visit>
  static auto with_rules(const Snakebird& game, const Board& board, const Visit& visit) {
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
    return with_first_fit<one_bird, two_birds, one_bird_wide, SizeClass{.board_words = 2},
                          SizeClass{.board_words = 3}, SizeClass{.board_words = 4},
                          SizeClass{.board_words = 5}, SizeClass{.board_words = 8}, roomy_class, large_class,
                          vast, largest_class>(
        census, [&]<SizeClass Class>() { return visit(Rules<Class>(board, census)); });
  }
};

}  // namespace levelsmith::snakebird
