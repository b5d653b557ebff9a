#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/error.hpp"
#include "engine/game/entry.hpp"
#include "formats/save/text_edit.hpp"

namespace levelsmith {

struct KeyChange {
  /// One of the `level_keys`.
  std::string_view name;
  /// As `value_of` gives it; empty to take the key away.
  std::string value;
  /// The least change did not read back right, so the key has to be spelt out, even if it is empty.
  bool is_forced = false;
};

/// What a format is asked to write into a file.
struct Change {
  Level level;
  bool redraws = false;
  /// Those that differ from the file's; for a new level, all that it has.
  std::vector<KeyChange> keys;
  Games games;
  std::string file;

  /// Null if the key stays as it is.
  [[nodiscard]] const KeyChange* find(std::string_view name) const {
    const auto found = std::ranges::find(keys, name, &KeyChange::name);
    return found != keys.end() ? &*found : nullptr;
  }
  [[nodiscard]] Change without(std::string_view name) const {
    Change rest = *this;
    std::erase_if(rest.keys, [&](const KeyChange& key) { return key.name == name; });
    return rest;
  }
};

}  // namespace levelsmith
