#include "engine/game/catalog.hpp"

#include <utility>

namespace levelsmith {

Catalog::Catalog(Games games) : lists_{{games.begin(), games.end()}} {}

const Game& Catalog::add(std::shared_ptr<const Game> game) {
  const std::lock_guard lock(mutex_);
  const std::vector<const Game*>& known = lists_.back();
  if (const Game* same = find_game(known, game->name())) return *same;
  if (known.size() == known.capacity()) lists_.emplace_back(known).reserve(2 * known.size() + 1);
  lists_.back().push_back(game.get());
  return *added_.emplace_back(std::move(game));
}

Games Catalog::games() const {
  const std::lock_guard lock(mutex_);
  return lists_.back();
}

}  // namespace levelsmith
