#pragma once

#include <memory>

#include "engine/core/bits.hpp"
#include "engine/graph/step.hpp"
#include "games/snakebird/rules/key_layout.hpp"

namespace levelsmith::snakebird {

/// The full rules, a move at a time from key to key, for boards that suit the fast path.
class Fallback {
 public:
  using Key = Bits<2>;

  virtual ~Fallback() = default;

  static bool takes(const KeyLayout& layout);
  static std::unique_ptr<Fallback> make(const Board& board, const KeyLayout& layout);

  [[nodiscard]] virtual Key start() const = 0;
  /// Takes an open direction. The key becomes that of the next state, if play goes on.
  virtual Outcome step(Key& key, int bird, Direction direction) const = 0;
};

}  // namespace levelsmith::snakebird
