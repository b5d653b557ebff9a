#pragma once

#include <string_view>
#include <vector>

#include "formats/read/reader.hpp"
#include "games/registry.hpp"

// The reader, for a text in memory and all the games that there are.
namespace levelsmith {

inline std::vector<Entry> read_entries(std::string_view text, const Game* game = nullptr) {
  std::vector<Entry> entries;
  LevelReader reader(bytes_of(text), "<text>", all_games(), game);
  while (auto entry = reader.next()) entries.push_back(std::move(*entry));
  return entries;
}

/// Throws `InputError` unless the text has exactly one level, and it is playable.
inline Level parse_level(std::string_view text, const Game* game = nullptr) {
  return only_level(read_entries(text, game));
}

}  // namespace levelsmith
