#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <span>

#include "engine/core/bits.hpp"
#include "engine/game/heuristic.hpp"

namespace levelsmith::schedule {

/// States of one depth and one estimate are expanded together.
struct Turn {
  int depth = 0;
  int estimate = 0;

  friend constexpr auto operator<=>(Turn, Turn) = default;
};

/// A turn's states are split into lanes, which are worked on in parallel. A state always has the same
/// estimate and lane, so it need only be looked for in the shard of those that share both.
class Lanes {
 public:
  Lanes(int threads, int key_bits)
      : count_(std::min(most, per_thread * threads)),
        kept_together_(std::clamp(key_bits / 2, 1, word_bits - 1)) {}

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t shard_count() const { return shard(Heuristic::most + 1, 0); }
  [[nodiscard]] std::size_t shard(int estimate, std::size_t lane) const { return estimate * count_ + lane; }

  template <int KeyWords>
  [[nodiscard]] std::size_t shard_of(int estimate, const Bits<KeyWords>& key) const {
    constexpr int half = word_bits / 2;
    return shard(estimate, (key.lowered(kept_together_).hash() >> half) * count_ >> half);
  }

 private:
  static constexpr std::size_t per_thread = 4;
  static constexpr std::size_t most = 64;

  std::size_t count_;
  /// Keys that differ only in so many low bits share a lane, which keeps their deltas short.
  int kept_together_;
};

template <int KeyWords>
void estimate(const Heuristic* heuristic, std::span<const Bits<KeyWords>> keys, std::uint8_t* estimates) {
  if (heuristic == nullptr) {
    std::fill_n(estimates, keys.size(), 1);
  } else if (!keys.empty()) {
    heuristic->estimate(keys.front().words.data(), KeyWords, {estimates, keys.size()});
  }
}

}  // namespace levelsmith::schedule
