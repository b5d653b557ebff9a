#include "engine/game/rules_expander.hpp"
#include "games/snakebird/fast_path/fast_expander.hpp"
#include "games/snakebird/lone_bird/lone_bird.hpp"
#include "games/snakebird/rules/rules.hpp"

namespace levelsmith::snakebird {

/// The quickest expander that holds the board. All of them give the same keys.
std::unique_ptr<AnyExpander> Snakebird::expander(const Board& board) const {
  const KeyLayout layout(board, is_classic());
  constexpr SizeClass one_bird{.birds = 1, .blocks = 0, .bare = true};
  constexpr SizeClass vast{.board_words = max_side,
                           .key_words = 24,
                           .trail_words = 12,
                           .fruit_words = 3,
                           .birds = max_birds,
                           .blocks = max_blocks};
  if (!one_bird.fits(layout) && suits_fast_path(board, layout)) return make_fast_expander(board, layout);
  return with_first_fit<one_bird, large_class, vast, largest_class>(
      layout, [&]<SizeClass Class>() -> std::unique_ptr<AnyExpander> {
        return std::make_unique<RulesExpander<Rules<Class>>>(board, layout);
      });
}

std::optional<Answer> Snakebird::solve(const Board& board, const Budget& budget, Want want) const {
  if (want != Want::length) return std::nullopt;
  const auto found = shortest_for_lone_bird(board, budget.max_states, budget.max_memory);
  return found ? std::optional(proved_answer(found->length, found->states)) : std::nullopt;
}

}  // namespace levelsmith::snakebird
