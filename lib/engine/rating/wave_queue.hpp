#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "engine/core/bits.hpp"
#include "engine/core/buffer.hpp"

namespace levelsmith {

/// A priority queue of states that hands out all of one rank at a time. The searches that use it never break
/// a tie, so they cannot tell a board from its mirror image.
class WaveQueue {
 public:
  /// Empties the queue, for ranks below the bound.
  void reset(std::uint32_t rank_bound) {
    firsts_.resize(rank_bound);
    filled_.assign(rank_bound / word_bits + 1, 0);
    nodes_.resize(0);
    free_ = none;
    waiting_ = 0;
  }

  [[nodiscard]] bool empty() const { return waiting_ == 0; }

  void push(std::uint32_t rank, std::uint32_t state) {
    std::uint64_t& word = filled_[rank / word_bits];
    const std::uint64_t bit = std::uint64_t{1} << (rank % word_bits);
    if (free_ == none) {
      free_ = static_cast<std::uint32_t>(nodes_.size());
      nodes_.push_back({0, none});
    }
    const std::uint32_t node = free_;
    free_ = nodes_[node].next;
    nodes_[node] = {state, (word & bit) != 0 ? firsts_[rank] : none};
    firsts_[rank] = node;
    word |= bit;
    ++waiting_;
  }

  /// The first rank from this one on, and then round from 0, at which a state waits. One must.
  [[nodiscard]] std::uint32_t next_rank(std::uint32_t from) const {
    std::size_t word = from / word_bits;
    std::uint64_t bits = filled_[word] & ~low_bits(static_cast<int>(from % word_bits));
    while (bits == 0) {
      word = word + 1 == filled_.size() ? 0 : word + 1;
      bits = filled_[word];
    }
    return static_cast<std::uint32_t>(word * word_bits + std::countr_zero(bits));
  }

  /// Visits and removes the states of a rank. Those that `visit` pushes wait for a later wave.
  template <class Visit>
  void take(std::uint32_t rank, const Visit& visit) {
    filled_[rank / word_bits] ^= std::uint64_t{1} << (rank % word_bits);
    for (std::uint32_t node = firsts_[rank]; node != none;) {
      const Node taken = nodes_[node];
      nodes_[node].next = free_;
      free_ = node;
      --waiting_;
      visit(taken.state);
      node = taken.next;
    }
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  struct Node {
    std::uint32_t state;
    std::uint32_t next;
  };

  /// Each rank's list, which means something only while the rank's bit is set.
  Buffer<std::uint32_t> firsts_;
  Buffer<std::uint64_t> filled_;
  Buffer<Node> nodes_;
  std::uint32_t free_ = none;
  std::size_t waiting_ = 0;
};

}  // namespace levelsmith
