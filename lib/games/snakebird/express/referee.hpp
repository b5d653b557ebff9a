#pragma once

#include <memory>

#include "core/bits.hpp"
#include "games/snakebird/census.hpp"
#include "games/step.hpp"

namespace levelsmith::snakebird {

/// The full rules, a move at a time from key to key, for boards that suit the fast path.
class Referee {
 public:
  using Key = Bits<2>;

  Referee() = default;
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;
  virtual ~Referee() = default;

  static bool takes(const Census& census);
  static std::unique_ptr<Referee> make(const Board& board, const Census& census);

  [[nodiscard]] virtual Key start() const = 0;
  /// Takes an open direction. The key becomes that of the next state, if play goes on.
  virtual Outcome step(Key& key, int bird, Direction direction) const = 0;
};

}  // namespace levelsmith::snakebird
