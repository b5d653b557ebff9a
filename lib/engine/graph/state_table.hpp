#pragma once

#include <cstdint>
#include <span>

#include "engine/core/bits.hpp"
#include "engine/core/buffer.hpp"

namespace levelsmith {

/// Numbers states in the order in which they are first seen: an array of keys, and a flat hash table of
/// indices.
template <int KeyWords>
class StateTable {
 public:
  using Key = Bits<KeyWords>;

  /// The table has up to four slots a state once it is large, and two more while it grows.
  static constexpr std::size_t bytes_per_state = sizeof(Key) + 6 * sizeof(std::uint32_t);

  void clear() {
    // Slots hold an index plus `base_`, so raising the base empties a small table without touching it.
    base_ += size_;
    size_ = 0;
    if (slots_.size() != first_slots || base_ > highest_base) rebuild(first_slots);
  }

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] const Key& operator[](std::uint32_t state) const { return keys_[state]; }
  [[nodiscard]] std::span<const Key> keys(std::uint32_t first, std::uint32_t end) const {
    return {keys_.data() + first, end - first};
  }

  /// Adds the keys that are new, and tells `found` each key's number.
  template <class Found>
  void insert(std::span<const Key> keys, const Found& found) {
    make_room(size_ + keys.size());
    Key* const known = keys_.data();
    std::uint32_t* const slots = slots_.data();
    const std::size_t last_slot = slots_.size() - 1;
    const std::uint32_t base = base_;
    const int shift = shift_;
    std::uint32_t size = size_;
    if (size > cached_states) prefetch(keys);
    for (const Key& key : keys) {
      // With the key already in the next place, a free slot matches like a full one and needs no branch.
      known[size] = key;
      std::size_t slot = key.hash() >> shift;
      std::uint32_t state = std::min(slots[slot] - base, size);
      while (known[state] != key) {
        slot = (slot + 1) & last_slot;
        state = std::min(slots[slot] - base, size);
      }
      slots[slot] = state + base;
      size += state == size ? 1 : 0;
      found(state);
    }
    size_ = size;
  }

 private:
  static constexpr std::size_t first_slots = 4096;
  static constexpr std::uint32_t cached_states = 16'384;
  static constexpr std::uint32_t highest_base = 1U << 30;

  void prefetch(std::span<const Key> keys) const {
    for (const Key& key : keys) __builtin_prefetch(&slots_[key.hash() >> shift_]);
    for (const Key& key : keys)
      __builtin_prefetch(&keys_[std::min(slots_[key.hash() >> shift_] - base_, size_)]);
  }

  void make_room(std::size_t states) {
    keys_.reserve(states + 1);
    // While it is small a sparse table is cheap, and has next to no collisions to mispredict.
    const bool is_small = states < 4 * cached_states;
    if (states * (is_small ? 4 : 2) > slots_.size()) rebuild(std::bit_ceil(states * (is_small ? 8 : 2)));
  }

  void rebuild(std::size_t slot_count) {
    slots_.assign(slot_count, 0);
    shift_ = word_bits - std::countr_zero(slot_count);
    base_ = 1;
    for (std::uint32_t state = 0; state < size_; ++state) {
      constexpr std::uint32_t ahead = 16;
      if (state + ahead < size_) __builtin_prefetch(&slots_[keys_[state + ahead].hash() >> shift_]);
      std::size_t slot = keys_[state].hash() >> shift_;
      while (slots_[slot] != 0) slot = (slot + 1) & (slot_count - 1);
      slots_[slot] = state + base_;
    }
  }

  Buffer<Key> keys_;
  Buffer<std::uint32_t> slots_;
  std::uint32_t size_ = 0;
  std::uint32_t base_ = 1;
  int shift_ = 0;
};

}  // namespace levelsmith
