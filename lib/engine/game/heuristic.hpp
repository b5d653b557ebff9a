#pragma once

#include <cstdint>
#include <span>

namespace levelsmith {

/// Bounds from below the moves that a state still needs, so that a large search can put off the states that
/// are far from a win. An estimate is from 1 to `most`, and one move never lowers it by more than one; so a
/// state with a winning move has 1.
class Heuristic {
 public:
  static constexpr int most = 32;
  /// Stands for the estimate of a state from which no win is possible.
  static constexpr int hopeless = 0;

  virtual ~Heuristic() = default;

  /// `keys` holds a key of `key_words` words for each estimate.
  virtual void estimate(const std::uint64_t* keys, int key_words,
                        std::span<std::uint8_t> estimates) const = 0;
};

}  // namespace levelsmith
