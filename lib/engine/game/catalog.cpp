#include "engine/game/catalog.hpp"

#include <utility>

namespace levelsmith {

Catalog::Catalog(Games games, std::vector<const FileFormat*> source_formats)
    : source_formats_(std::move(source_formats)), lists_{{games.begin(), games.end()}} {}

const Game& Catalog::add(std::shared_ptr<const Game> game) {
  const std::lock_guard lock(mutex_);
  const std::vector<const Game*>& known = lists_.back();
  for (const Game* same : known) {
    if (same->name() == game->name() && same->about().source == game->about().source) return *same;
  }
  if (known.size() == known.capacity()) lists_.emplace_back(known).reserve(2 * known.size() + 1);
  lists_.back().push_back(game.get());
  return *added_.emplace_back(std::move(game));
}

Games Catalog::games() const {
  const std::lock_guard lock(mutex_);
  return lists_.back();
}

}  // namespace levelsmith
