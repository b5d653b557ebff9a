#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include "engine/game/game.hpp"

namespace levelsmith {

/// The games that a piece of work knows. It only grows, from any thread, and must outlast all their levels.
class Catalog {
 public:
  /// These games must outlast it.
  explicit Catalog(Games games = {});

  /// A name stands for its rules, so where one of that name is there already, that one is returned.
  const Game& add(std::shared_ptr<const Game> game);
  /// Null for an unknown name.
  [[nodiscard]] const Game* find(std::string_view name) const { return find_game(games(), name); }
  /// Those so far, in the order of their adding. The list lasts as long as the catalog.
  [[nodiscard]] Games games() const;
  // NOLINTNEXTLINE(google-explicit-constructor): what only looks at the games takes their list
  operator Games() const { return games(); }

 private:
  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<const Game>> added_;
  /// The last is the current one. None is ever moved, as `games` may have given it out.
  std::list<std::vector<const Game*>> lists_;
};

}  // namespace levelsmith
