#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/game/heuristic.hpp"
#include "engine/graph/expander.hpp"
#include "engine/graph/state_table.hpp"
#include "engine/search/layered/layered_search.hpp"
#include "engine/search/parent_finder.hpp"
#include "engine/search/search_result.hpp"

namespace levelsmith {

inline constexpr std::uint32_t small_search_bytes = 8 << 20;

/// Finds a shortest solution, breadth first. It starts on one thread with a hash table, which is quickest
/// while that fits the caches and is all that most levels need, and hands a level that outgrows it to
/// `LayeredSearch`.
template <int KeyWords>
class ShortestSearch {
 public:
  using Key = Bits<KeyWords>;

  /// `make_heuristic` is called only for a large level.
  template <class MakeHeuristic>
  SearchResult<KeyWords> run(const Expander<KeyWords>& level, const MakeHeuristic& make_heuristic,
                             const Budget& budget, bool want_path, std::uint32_t widest_layer) {
    table_.clear();
    table_.insert({&level.start, 1}, [](std::uint32_t) {});
    const std::uint32_t chunk_states = std::max(32, level.batch_states);
    sets_.resize(chunk_states);
    successors_.resize(chunk_states * level.most_moves);
    layer_starts_.resize(0);
    chunks_.resize(0);
    const std::uint64_t most_states = std::min(budget.max_states, budget.max_memory / Table::bytes_per_state);
    for (std::uint32_t first = 0; first < table_.size();) {
      const std::uint32_t end = table_.size();
      layer_starts_.push_back(first);
      if (end > most_states || level.is_too_wide) return ended(Status::over_budget);
      if (end > cached_states || end - first > widest_layer)
        return hand_over(level, make_heuristic().get(), budget, want_path);
      while (first < end) {
        const auto states = table_.keys(first, std::min(first + chunk_states, end));
        const auto totals = level.expand(states, sets_.data(), successors_.data());
        if (totals.any_win) return solved(level, states, want_path);
        if (want_path) chunks_.push_back({first, table_.size()});
        first += static_cast<std::uint32_t>(states.size());
        table_.insert({successors_.data(), totals.successors}, [](std::uint32_t) {});
        if (table_.size() * Table::bytes_per_state > budget.max_memory || budget.stopped())
          return ended(Status::over_budget);
      }
    }
    return ended(Status::unsolvable);
  }

 private:
  using Table = StateTable<KeyWords>;

  /// The budget has no part in this, or else it could change which solution is found.
  static constexpr std::uint32_t cached_states = small_search_bytes / Table::bytes_per_state;

  [[nodiscard]] std::span<const Key> layer(std::size_t depth) const {
    return table_.keys(layer_starts_[depth],
                       depth + 1 < layer_starts_.size() ? layer_starts_[depth + 1] : table_.size());
  }

  [[nodiscard]] SearchResult<KeyWords> ended(Status status) const {
    return {status,
            {static_cast<int>(layer_starts_.size()), table_.size(), table_.size() * Table::bytes_per_state}};
  }

  SearchResult<KeyWords> solved(const Expander<KeyWords>& level, std::span<const Key> states,
                                bool want_path) {
    SearchResult<KeyWords> result = ended(Status::solved);
    if (!want_path) return result;
    result.path_backward.push_back(first_winner(states, sets_.data()));
    trace_back(level, result.path_backward);
    return result;
  }

  /// Extends a path back to the start, each time by the state that first led to its earliest. Of all the
  /// shortest solutions, that gives the first in the order of the moves.
  void trace_back(const Expander<KeyWords>& level, std::vector<Key>& path) {
    ParentFinder<KeyWords> finder(level);
    while (path.back() != level.start) {
      const Key child = path.back();
      std::uint32_t number = 0;
      table_.insert({&child, 1}, [&](std::uint32_t state) { number = state; });
      const Chunk* chunk = std::ranges::upper_bound(chunks_, number, {}, &Chunk::first_child) - 1;
      path.push_back(*finder.first_parent(table_.keys(chunk->first, number), child, Key::capacity));
    }
  }

  [[gnu::noinline]] SearchResult<KeyWords> hand_over(const Expander<KeyWords>& level,
                                                     const Heuristic* heuristic, const Budget& budget,
                                                     bool want_path) {
    const std::size_t depth = layer_starts_.size() - 1;
    const Handover<KeyWords> known{table_.keys(0, layer_starts_[depth]), layer(depth),
                                   ended(Status::over_budget).reached};
    SearchResult<KeyWords> result = search_in_layers(level, heuristic, budget, known, want_path);
    if (!result.path_backward.empty()) trace_back(level, result.path_backward);
    return result;
  }

  /// States that were expanded together, and the number of the first new state that they led to.
  struct Chunk {
    std::uint32_t first;
    std::uint32_t first_child;
  };

  Table table_;
  Buffer<Chunk> chunks_;
  Buffer<std::uint32_t> layer_starts_;
  Buffer<Key> successors_;
  Buffer<MoveSets> sets_;
};

}  // namespace levelsmith
