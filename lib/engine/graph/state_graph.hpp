#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/core/buffer.hpp"
#include "engine/graph/move_sets.hpp"

namespace levelsmith {

/// A state as the searches pack it.
using StateKey = std::span<const std::uint64_t>;

/// The states of a level that are neither won nor lost, numbered breadth first from the start, which is 0.
///
/// If the budget ran out, the states from `expanded()` on have been seen but have no moves. The cut is
/// between layers, so it is the same for mirrored or turned copies.
struct StateGraph {
  /// What whoever reads the graph may allocate beside it; the memory budget is charged for this too.
  static constexpr std::size_t spare_bytes_per_state = 128;
  static constexpr std::size_t spare_bytes_per_edge = 8;

  std::uint32_t state_count = 0;
  /// What the memory budget was charged.
  std::uint64_t charged_bytes = 0;
  /// For each expanded state.
  Buffer<MoveSets> moves;
  /// Where each expanded state's successors begin in `edges`, and where the last one's end.
  Buffer<std::uint32_t> first_edge;
  Buffer<std::uint32_t> edges;
  /// The first state at each distance from the start, then `expanded()`. Empty if the search was not breadth
  /// first.
  std::vector<std::uint32_t> layer_starts;
  ///  The keys lie end to end, in the order of their states.
  std::function<StateKey(std::uint32_t)> key_of;

  [[nodiscard]] std::uint32_t expanded() const { return static_cast<std::uint32_t>(moves.size()); }
  [[nodiscard]] bool is_complete() const { return expanded() == state_count; }

  /// One for each of the state's `playing` moves, in the order of their bits.
  [[nodiscard]] std::span<const std::uint32_t> successors(std::uint32_t state) const {
    return {edges.data() + first_edge[state], edges.data() + first_edge[state + 1]};
  }
};

}  // namespace levelsmith
