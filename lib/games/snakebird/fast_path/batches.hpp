#pragma once

#include "engine/graph/move_sets.hpp"
#include "games/snakebird/fast_path/fallback.hpp"
#include "games/snakebird/fast_path/level_tables.hpp"

namespace levelsmith::snakebird {

/// The arguments of `Expander::expand`.
struct Batches {
  const LevelTables* tables;
  const Fallback* fallback;
  int key_words;
  const std::uint64_t* keys;
  std::size_t states;
  MoveSets* sets;
  std::uint64_t* successors;
};

// Each counts the successors. They are one source, which `lib/CMakeLists.txt` compiles for each kind of
// register.
std::size_t expand_plain(const Batches& job);
std::size_t expand_avx2(const Batches& job);
std::size_t expand_avx512(const Batches& job);

}  // namespace levelsmith::snakebird
