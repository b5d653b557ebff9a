#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/core/buffer.hpp"
#include "engine/graph/budget.hpp"
#include "engine/graph/expander.hpp"
#include "engine/graph/state_graph.hpp"

namespace levelsmith {

/// Calls `action` for each index, on the threads of the current task arena.
void for_each_slice(std::size_t count, const std::function<void(std::size_t index)>& action);

/// The states that a search has met, numbered in that order from the start, which is 0. A key takes only the
/// words that the level needs, so one compiled search serves all widths.
class StateSpace {
 public:
  /// What `expand` found: each state's moves, and where the `playing` ones lead, end to end.
  struct Expansion {
    std::vector<MoveSets> moves;
    std::vector<std::uint32_t> successors;
  };

  /// The rules must outlast it, and not be too wide. `words` of their keys are in use.
  StateSpace(const AnyExpander& rules, std::size_t words);

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] StateKey key(std::uint32_t state) const { return {keys_.data() + state * words_, words_}; }
  /// How many states the rules like to be given at once.
  [[nodiscard]] std::size_t slice_states() const { return slice_states_; }

  /// The state's number, which is the next one if it is new.
  std::uint32_t add(StateKey key) { return add(key.data(), hash_of(key.data())); }

  /// Adds the states' successors, in an order that threads have no part in. Null if the budget stopped it, or
  /// a move was too much work for the rules. The result lasts until the next call.
  const Expansion* expand(std::span<const std::uint32_t> states, const Budget& budget);

  /// Whether it is past the budget, if its user holds that much for each state.
  [[nodiscard]] bool exceeds(const Budget& budget, std::size_t other_bytes_per_state) const;
  [[nodiscard]] std::uint64_t bytes(std::size_t other_bytes_per_state) const;

 private:
  /// One thread's part of an expansion.
  struct Slice {
    std::vector<std::uint64_t> keys;
    std::vector<std::uint32_t> hashes;
    bool is_done = false;
  };

  [[nodiscard]] std::uint32_t hash_of(const std::uint64_t* key) const;
  std::uint32_t add(const std::uint64_t* key, std::uint32_t hash);
  void expand_slice(std::span<const std::uint32_t> states, MoveSets* moves, Slice& slice) const;
  void double_slots();

  const AnyExpander& rules_;
  std::size_t words_;
  std::size_t slice_states_ = 0;
  std::uint32_t size_ = 0;
  Buffer<std::uint64_t> keys_;
  /// A key's hash above its number plus one; the hash's top bits give its place.
  Buffer<std::uint64_t> slots_;
  int shift_ = 0;
  std::vector<Slice> slices_;
  Expansion expansion_;
};

}  // namespace levelsmith
