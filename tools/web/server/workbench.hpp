#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "engine/core/error.hpp"
#include "engine/core/whole_file.hpp"
#include "engine/game/catalog.hpp"
#include "engine/game/level.hpp"
#include "engine/graph/budget.hpp"
#include "engine/rating/model.hpp"

namespace levelsmith::web {

/// What `levelsmith edit` was started with. No request names a file, so these are the only ones it touches.
struct Workbench {
  Catalog& catalog;
  /// Empty for none. It need not exist yet.
  std::string file;
  std::string database;
  /// A level to start from, which is not in the file.
  std::optional<Level> start;
  /// Empty unless `start` came from the database.
  std::string start_id;
  /// For a new level; null to let the page ask.
  const Game* game = nullptr;
  Budget budget;
  Model model = Model::standard();
  int threads = 1;
  /// Of the level to start on in the file, from 1; 0 for no wish.
  int start_place = 0;

  /// Where Save writes, as a path that is the same from any folder.
  [[nodiscard]] std::string subject() const {
    return std::filesystem::absolute(file.empty() ? database : file).lexically_normal();
  }

  /// Empty while it does not exist.
  [[nodiscard]] std::string file_text() const {
    constexpr std::size_t most_mebibytes = 4;
    if (file.empty()) throw InputError("the workbench was started without a file");
    return std::filesystem::exists(file) ? read_whole_file(file, most_mebibytes) : "";
  }
};

}  // namespace levelsmith::web
