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
  /// These games and formats must outlast it.
  explicit Catalog(Games games = {}, std::vector<const FileFormat*> source_formats = {});

  /// Where one of that name and source is there already, that one is returned.
  const Game& add(std::shared_ptr<const Game> game);
  /// The first of that name; null if there is none.
  [[nodiscard]] const Game* find(std::string_view name) const { return find_game(games(), name); }
  /// Those so far, in the order of their adding. The list lasts as long as the catalog.
  [[nodiscard]] Games games() const;
  // NOLINTNEXTLINE(google-explicit-constructor): what only looks at the games takes their list
  operator Games() const { return games(); }

  /// The formats of files that bring their own game.
  [[nodiscard]] const std::vector<const FileFormat*>& source_formats() const { return source_formats_; }

 private:
  std::vector<const FileFormat*> source_formats_;
  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<const Game>> added_;
  /// The last is the current one. None is ever moved, as `games` may have given it out.
  std::list<std::vector<const Game*>> lists_;
};

}  // namespace levelsmith
