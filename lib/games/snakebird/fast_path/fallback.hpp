#pragma once

#include <memory>

#include "engine/graph/move_sets.hpp"
#include "games/snakebird/rules/key_layout.hpp"

namespace levelsmith::snakebird {

/// The full rules, from key to key, for boards that suit the fast path. Keys have `key_words(layout)` words.
class Fallback {
 public:
  static constexpr int most_key_words = 6;

  virtual ~Fallback() = default;

  static int key_words(const KeyLayout& layout);
  static bool takes(const KeyLayout& layout);
  static std::unique_ptr<Fallback> make(const Board& board, const KeyLayout& layout);

  virtual void write_start(std::uint64_t* key) const = 0;
  /// As `Expander::expand` for one state, but only for these moves.
  virtual MoveSets expand(const std::uint64_t* key, std::uint32_t moves, std::uint64_t* successors) const = 0;
};

}  // namespace levelsmith::snakebird
