#pragma once

#include <array>
#include <optional>
#include <span>

#include "engine/core/cpu.hpp"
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

  LayerWorker(const Expander<KeyWords>& level, const Heuristic* heuristic, PageStore& store,
              ChunkPool<KeyWords>& pool)
      : tools(store), outbox(level.start, pool), finder(level), level_(&level), heuristic_(heuristic) {
    successors_.resize(chunk_states * level.most_moves);
    depths_.resize(successors_.size() + usual_moves);
    fresh_.resize(successors_.size());
    estimates_.resize(successors_.size());
  }

  /// Posts the successors of states of this turn, or else returns the first state that has a winning move.
  std::optional<Key> expand(std::span<const Key> states, schedule::Turn turn) {
    for (std::size_t at = 0; at < states.size(); at += chunk_states) {
      const auto chunk = states.subspan(at, std::min(chunk_states, states.size() - at));
      const auto totals = level_->expand(chunk, sets_.data(), successors_.data());
      if (totals.any_win) return first_winner(chunk, sets_.data());
      schedule::estimate(heuristic_, chunk, estimates_.data());
      run_on_keys<KeyWords>([&] { post_successors(chunk.size(), turn); });
    }
    return std::nullopt;
  }

  /// The distinct keys of `gathered`, in order. They last until it is filled again.
  std::span<Key> sorted() { return sort_distinct(gathered, spare_); }

  RunTools<KeyWords> tools;
  Outbox<KeyWords> outbox;
  ParentFinder<KeyWords> finder;
  Buffer<Key> gathered;

 private:
  static constexpr std::size_t chunk_states = std::max(4, 128 / KeyWords);
  static constexpr int usual_moves = 8;

  void post_successors(std::size_t states, schedule::Turn turn) {
    int* const depths = depths_.data();
    std::size_t count = 0;
    for (std::size_t state = 0; state < states; ++state) {
      const auto depth =
          static_cast<int>((turn - schedule::turn_of(0, estimates_[state])) / schedule::turns_per_move);
      const int moves = count_bits(sets_[state].playing);
      // Writing too many spares a mispredicted loop.
      std::fill_n(depths + count, usual_moves, depth + 1);
      for (int move = usual_moves; move < moves; ++move) depths[count + move] = depth + 1;
      count += moves;
    }
    Key* const keys = successors_.data();
    const int* const fresh = fresh_.data();
    count = outbox.list_fresh({keys, count}, depths, fresh_.data());
    for (std::size_t i = 0; i < count; ++i) keys[i] = keys[fresh[i]];
    const std::uint8_t* const estimates = estimates_.data();
    schedule::estimate<KeyWords>(heuristic_, {keys, count}, estimates_.data());
    for (std::size_t i = 0; i < count; ++i) {
      if (estimates[i] != Heuristic::hopeless)
        outbox.post(keys[i], schedule::turn_of(depths[fresh[i]], estimates[i]));
    }
  }

  const Expander<KeyWords>* level_;
  const Heuristic* heuristic_;
  Buffer<Key> successors_;
  Buffer<int> depths_;
  Buffer<int> fresh_;
  Buffer<std::uint8_t> estimates_;
  Buffer<Key> spare_;
  std::array<MoveSets, chunk_states> sets_{};
};

}  // namespace levelsmith
