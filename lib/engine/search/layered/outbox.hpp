#pragma once

#include <tbb/spin_mutex.h>

#include <algorithm>
#include <span>
#include <vector>

#include "engine/core/buffer.hpp"
#include "engine/search/layered/schedule.hpp"

namespace levelsmith {

/// Room for waiting states, which all the threads' outboxes take and give back in small chunks.
template <int KeyWords>
class ChunkPool {
 public:
  using Key = Bits<KeyWords>;
  static constexpr std::size_t chunk_keys = std::max(1, 128 / KeyWords);

  Key* take() {
    const tbb::spin_mutex::scoped_lock lock(mutex_);
    if (free_.empty()) {
      Buffer<Key>& slab = slabs_.emplace_back();
      slab.resize(slab_chunks * chunk_keys);
      for (std::size_t chunk = slab_chunks; chunk-- > 0;) free_.push_back(&slab[chunk * chunk_keys]);
    }
    Key* const chunk = free_.back();
    free_.pop_back();
    return chunk;
  }

  void give_back(std::span<Key* const> chunks) {
    const tbb::spin_mutex::scoped_lock lock(mutex_);
    free_.insert(free_.end(), chunks.begin(), chunks.end());
  }

  [[nodiscard]] std::size_t capacity() const { return slabs_.size() * slab_chunks * chunk_keys; }
  [[nodiscard]] std::size_t keys_in_use() const { return capacity() - free_.size() * chunk_keys; }

 private:
  static constexpr std::size_t slab_chunks = 256;

  tbb::spin_mutex mutex_;
  std::vector<Buffer<Key>> slabs_;
  std::vector<Key*> free_;
};

/// The states that one thread has found, waiting unsorted for their turns.
template <int KeyWords>
class Outbox {
 public:
  using Key = Bits<KeyWords>;

  /// `seen` is any state that the search has expanded.
  Outbox(const Key& seen, ChunkPool<KeyWords>& pool) : pool_(&pool) {
    recent_.assign(recent_keys, {seen, 0});
  }

  /// Neighbours in a sorted layer share successors, so a small cache spares the sort many repeats. This lists
  /// the indices of the other keys, and counts them.
  std::size_t list_fresh(std::span<const Key> keys, const int* depths, int* fresh) {
    Posted* const recent = recent_.data();
    const auto slot_of = [](const Key& key) { return (key.hash() >> 40) % recent_keys; };
    for (const Key& key : keys) __builtin_prefetch(&recent[slot_of(key)]);
    std::size_t count = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      Posted& cached = recent[slot_of(keys[i])];
      fresh[count] = static_cast<int>(i);
      count += static_cast<std::size_t>(cached.key != keys[i]) |
               static_cast<std::size_t>(cached.depth > depths[i]);
      cached = {keys[i], depths[i]};
    }
    return count;
  }

  void post(const Key& key, schedule::Turn turn) {
    const std::size_t index = schedule::tray_of(turn, schedule::lane_of(key));
    Tray& tray = trays_[index];
    if (tray.next == tray.end) [[unlikely]] {
      tray.next = chunks_[index].emplace_back(pool_->take());
      tray.end = tray.next + ChunkPool<KeyWords>::chunk_keys;
    }
    *tray.next++ = key;
  }

  [[nodiscard]] bool has_any(std::size_t tray) const { return trays_[tray].next != nullptr; }

  /// Moves what waits in a tray to the end of `keys`.
  void collect(std::size_t tray, Buffer<Key>& keys) {
    if (!has_any(tray)) return;
    const std::vector<Key*> chunks = std::move(chunks_[tray]);
    for (Key* chunk : chunks) {
      keys.append(
          {chunk, chunk == chunks.back() ? trays_[tray].next : chunk + ChunkPool<KeyWords>::chunk_keys});
    }
    pool_->give_back(chunks);
    chunks_[tray].clear();
    trays_[tray] = {};
  }

 private:
  static constexpr std::size_t recent_keys = std::bit_floor(std::size_t{8'192} / KeyWords);

  struct Posted {
    Key key;
    int depth = 0;
  };

  struct Tray {
    Key* next = nullptr;
    Key* end = nullptr;
  };

  ChunkPool<KeyWords>* pool_;
  Buffer<Posted> recent_;
  std::vector<Tray> trays_{schedule::tray_count};
  std::vector<std::vector<Key*>> chunks_{schedule::tray_count};
};

}  // namespace levelsmith
