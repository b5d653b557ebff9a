#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "engine/search/layered/key_sort.hpp"
#include "engine/search/layered/outbox.hpp"
#include "engine/search/layered/run_tools.hpp"
#include "engine/search/parent_finder.hpp"

namespace levelsmith {

/// One thread's part in the search of a large level, with its buffers.
template <int KeyWords>
class LayerWorker {
 public:
  using Key = Bits<KeyWords>;

  LayerWorker(const Expander<KeyWords>& level, const Heuristic* heuristic, schedule::Lanes lanes,
              PageStore& store, ChunkPool<KeyWords>& pool, int known_length)
      : tools(store),
        outbox(lanes, pool),
        finder(level),
        level_(&level),
        heuristic_(heuristic),
        known_length_(known_length),
        chunk_states_(std::max({4, 256 / KeyWords, level.batch_states})) {
    sets_.resize(chunk_states_);
    successors_.resize(chunk_states_ * level.most_moves);
  }

  /// Posts the successors of states at this depth. Returns the first state that has a winning move, if any.
  std::optional<Key> expand(std::span<const Key> states, int depth) {
    // A state that waits at a greater depth must be posted again.
    if (depth < std::exchange(recent_depth_, depth)) recent_.assign(recent_keys, level_->start);
    for (std::size_t at = 0; at < states.size(); at += chunk_states_) {
      const auto chunk = states.subspan(at, std::min(chunk_states_, states.size() - at));
      const auto totals = level_->expand(chunk, sets_.data(), successors_.data());
      if (totals.any_win) return first_winner(chunk, sets_.data());
      post(without_repeats({successors_.data(), totals.successors}), depth + 1);
    }
    return std::nullopt;
  }

  void post(std::span<const Key> states, int depth) {
    estimates_.resize(states.size());
    schedule::estimate(heuristic_, states, estimates_.data());
    if (known_length_ > 0 && depth + Heuristic::most >= known_length_) {
      for (std::uint8_t& estimate : std::span(estimates_.data(), estimates_.size()))
        estimate = depth + estimate < known_length_ ? estimate : Heuristic::hopeless;
    }
    outbox.post(states, depth, estimates_.data());
  }

  /// The distinct keys of `gathered`, in order. They last until it is filled again.
  std::span<Key> sorted() { return sort_distinct(gathered, spare_); }

  RunTools<KeyWords> tools;
  Outbox<KeyWords> outbox;
  ParentFinder<KeyWords> finder;
  Buffer<Key> gathered;

 private:
  static constexpr std::size_t recent_keys = std::bit_floor(std::size_t{16'384} / KeyWords);

  /// Neighbours in a sorted layer share successors, so a small cache spares the sort many repeats. This
  /// closes up the keys over those.
  std::span<Key> without_repeats(std::span<Key> keys) {
    Key* const recent = recent_.data();
    std::size_t count = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const Key key = keys[i];
      Key& cached = recent[key.hash() >> (word_bits - std::countr_zero(recent_keys))];
      keys[count] = key;
      count += cached != key ? 1 : 0;
      cached = key;
    }
    return keys.first(count);
  }

  const Expander<KeyWords>* level_;
  const Heuristic* heuristic_;
  int known_length_;
  std::size_t chunk_states_;
  Buffer<Key> successors_;
  Buffer<std::uint8_t> estimates_;
  Buffer<Key> recent_;
  int recent_depth_ = INT32_MAX;
  Buffer<Key> spare_;
  Buffer<MoveSets> sets_;
};

}  // namespace levelsmith
