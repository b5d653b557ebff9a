#pragma once

#include <string_view>
#include <vector>

#include "formats/read/reader.hpp"
#include "games/registry.hpp"

// One catalog for the tests and benchmarks that add no game of their own.
namespace levelsmith {

inline Catalog& shared_catalog() {
  static Catalog catalog = built_in_games();
  return catalog;
}

inline Games all_games() {
  static const Games built_in = shared_catalog().games();
  return built_in;
}

inline const Game* find_game(std::string_view name) {
  return shared_catalog().find(name);
}

inline std::vector<Entry> read_entries(std::string_view text, const Game* game = nullptr) {
  return read_entries(text, shared_catalog(), game);
}

/// Throws `InputError` unless the text has exactly one level, and it is playable.
inline Level parse_level(std::string_view text, const Game* game = nullptr) {
  return only_level(read_entries(text, game));
}

}  // namespace levelsmith
