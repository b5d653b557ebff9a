#include "engine/game/ruled_playthrough.hpp"
#include "games/snakebird/rules/rules.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

std::unique_ptr<Playthrough> Snakebird::play(const Board& board) const {
  const KeyLayout layout(board, is_classic());
  // Keys are laid out alike in every class, so two classes serve all the searches' paths.
  return with_first_fit<large_class, largest_class>(
      layout, [&]<SizeClass Class>() -> std::unique_ptr<Playthrough> {
        return std::make_unique<RuledPlaythrough<snakebird::Rules<Class>>>(board, layout);
      });
}

}  // namespace levelsmith::snakebird
