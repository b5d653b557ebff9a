#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "engine/core/buffer.hpp"
#include "engine/core/cpu.hpp"
#include "engine/graph/expander.hpp"

namespace levelsmith {

/// Recovers a path without parent pointers. A move changes few of a key's bits, so the parent is looked for
/// among the nearly equal keys of the layer before, and only then farther out: few states are expanded again.
template <int KeyWords>
class ParentFinder {
 public:
  using Key = Bits<KeyWords>;

  explicit ParentFinder(const Expander<KeyWords>& level)
      : level_(&level), chunk_states_(std::max(KeyWords <= 2 ? 16 : 1, level.batch_states)) {
    sets_.resize(chunk_states_);
    successors_.resize(chunk_states_ * level.most_moves);
    near_.resize(chunk_states_);
  }

  /// The first of `states` that leads to `child` and differs from it in at most `radius` bits.
  std::optional<Key> first_parent(std::span<const Key> states, const Key& child, int radius) {
    for (auto state = states.begin(); state != states.end();) {
      std::size_t count = 0;
      run_on_keys<KeyWords>([&] {
        const auto is_near = [&](const Key& key) { return (key ^ child).count() <= radius; };
        while (count < chunk_states_ && (state = std::find_if(state, states.end(), is_near)) != states.end())
          near_[count++] = *state++;
      });
      if (count == 0) break;
      level_->expand({near_.data(), count}, sets_.data(), successors_.data());
      const Key* successor = successors_.data();
      for (std::size_t i = 0; i < count; ++i) {
        for (int moves = count_bits(sets_[i].playing); moves > 0; --moves) {
          if (*successor++ == child) return near_[i];
        }
      }
    }
    return std::nullopt;
  }

 private:
  const Expander<KeyWords>* level_;
  std::size_t chunk_states_;
  Buffer<Key> near_;
  Buffer<MoveSets> sets_;
  Buffer<Key> successors_;
};

}  // namespace levelsmith
