#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <stdexcept>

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

  explicit ParentFinder(const Expander<KeyWords>& level) : level_(&level) {
    successors_.resize(level.most_moves);
  }

  /// The first of `states` that leads to `child`, differs from it in at most `radius` bits, and is accepted.
  template <class Accept>
  std::optional<Key> first_parent(std::span<const Key> states, const Key& child, int radius,
                                  const Accept& accept) {
    const auto is_near = [&](const Key& state) { return (state ^ child).count() <= radius; };
    for (auto at = states.begin(); at != states.end(); ++at) {
      at = run_on_keys<KeyWords>([&] { return std::find_if(at, states.end(), is_near); });
      if (at == states.end()) break;
      if (!accept(*at)) continue;
      MoveSets moves;
      const std::size_t count = level_->expand({&*at, 1}, &moves, successors_.data()).successors;
      if (std::find(successors_.data(), successors_.data() + count, child) != successors_.data() + count)
        return *at;
    }
    return std::nullopt;
  }

  /// Calls `look` with ever larger radii, until it finds the parent.
  template <class Look>
  static Key widening(const Look& look) {
    for (const int radius : {8, 12, 17, Key::capacity}) {
      if (const std::optional<Key> parent = look(radius)) return *parent;
    }
    throw std::logic_error("a state has no parent in the layer before it");
  }

 private:
  const Expander<KeyWords>* level_;
  Buffer<Key> successors_;
};

}  // namespace levelsmith
