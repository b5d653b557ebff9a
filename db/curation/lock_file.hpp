#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/game/level.hpp"

namespace levelsmith::db {

struct LockedLevel {
  std::string id;
  std::string world;
  /// The filters of its world when it was chosen.
  std::string options;
  Level level;
};

/// The boards of a recipe's pack, in order. It holds no rating, so it changes only when they do.
using Lock = std::vector<LockedLevel>;

/// JSON with a line for each row of a board.
std::string lock_text(const Lock& lock);
/// Empty for no text. Throws `InputError`, which names the file.
Lock parse_lock(std::string_view text, const std::string& file);

}  // namespace levelsmith::db
