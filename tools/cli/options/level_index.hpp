#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "db/store.hpp"
#include "engine/game/level.hpp"

namespace levelsmith::cli {

/// Finds the levels that the rows of playtests name.
class LevelIndex {
 public:
  /// It looks in the files, or else in the database. Throws `InputError` if there are neither.
  LevelIndex(Catalog& catalog, const std::vector<std::string>& paths, const std::string& database,
             const Game* game);

  /// The id of the level that the cells name. Throws `InputError`, which says why there is none.
  std::string find(const std::vector<std::string>& keys);

  /// For an id that `find` gave.
  [[nodiscard]] const Level& level(const std::string& id) const { return levels_.at(id); }

 private:
  std::optional<std::string> find_in_files(const std::string& key) const;
  std::optional<std::string> find_in_store(const std::string& key);

  std::optional<db::Store> store_;
  std::string place_;
  /// By id.
  std::map<std::string, Level> levels_;
  /// The ids that go with each name, file name and stem of one, folded.
  std::multimap<std::string, std::string> ids_;
};

}  // namespace levelsmith::cli
