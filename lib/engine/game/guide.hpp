#pragma once

#include <cstdint>
#include <vector>

#include "engine/game/evaluator.hpp"

namespace levelsmith {

/// Steers the search for any win. A poor guide costs time, but never a win. It is for one thread at a time.
class Guide {
 public:
  struct Outlook {
    /// Lower is nearer to a win.
    std::uint32_t distance = 0;
    /// The same, roughly. A state is novel if it is unlike the others at its stage.
    std::uint32_t stage = 0;
  };

  explicit Guide(const Evaluator& evaluator) : evaluator_(evaluator) {}
  virtual ~Guide() = default;

  /// By default, both numbers are the state's look.
  virtual Outlook outlook(StateKey state);

  /// Adds a number for each fact that a move makes true; by default, for each byte that it changes in the
  /// key. A move without any is a mere walk, which the search makes at once and does not weigh.
  virtual void add_facts(StateKey from, StateKey to, std::vector<std::uint32_t>& facts);

 private:
  const Evaluator& evaluator_;
};

}  // namespace levelsmith
