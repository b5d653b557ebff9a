#pragma once

#include <span>
#include <vector>

#include "engine/search/layered/run_tools.hpp"

namespace levelsmith {

/// A fixed share of the states, which one thread at a time works on.
template <int KeyWords>
class Shard {
 public:
  using Key = Bits<KeyWords>;

  /// Adds those of the sorted keys that are new to the layer being built.
  void admit(std::span<Key> keys, RunTools<KeyWords>& tools) {
    // The largest run comes first, and each repeat that it holds spares the others a look.
    for (const Run<KeyWords>& run : seen_) keys = tools.subtract(keys, run);
    if (keys.empty()) return;
    remember(keys, tools);
    push(next_layer_, tools.write(keys, Reads::seldom), tools);
  }

  /// Notes sorted keys as seen, in no layer.
  void remember(std::span<const Key> keys, RunTools<KeyWords>& tools) {
    if (!keys.empty()) push(seen_, tools.write(keys, Reads::often), tools);
  }

  /// The layer becomes one run, whose order owes nothing to how it was built.
  Run<KeyWords> close_layer(RunTools<KeyWords>& tools) {
    while (next_layer_.size() > 1) merge_last_two(next_layer_, tools);
    Run<KeyWords> layer = next_layer_.empty() ? Run<KeyWords>{} : std::move(next_layer_.front());
    next_layer_.clear();
    return layer;
  }

 private:
  /// Keeps each run at least twice the size of the next, so there are few, and a key is seldom rewritten.
  static void push(std::vector<Run<KeyWords>>& runs, Run<KeyWords> run, RunTools<KeyWords>& tools) {
    runs.push_back(std::move(run));
    while (runs.size() > 1 && runs[runs.size() - 2].size < 2 * runs.back().size) merge_last_two(runs, tools);
  }

  static void merge_last_two(std::vector<Run<KeyWords>>& runs, RunTools<KeyWords>& tools) {
    Run<KeyWords> merged = tools.merge(runs[runs.size() - 2], runs.back());
    runs.pop_back();
    runs.back() = std::move(merged);
  }

  std::vector<Run<KeyWords>> seen_;
  std::vector<Run<KeyWords>> next_layer_;
};

}  // namespace levelsmith
