#pragma once

#include <tbb/spin_mutex.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>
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

  Outbox(schedule::Lanes lanes, ChunkPool<KeyWords>& pool) : lanes_(lanes), pool_(&pool) {}

  void post(std::span<const Key> keys, int depth, const std::uint8_t* estimates) {
    Tray* const trays = by_depth_.try_emplace(depth, lanes_.shard_count()).first->second.data();
    const schedule::Lanes lanes = lanes_;
    for (const Key& key : keys) {
      const int estimate = *estimates++;
      if (estimate == Heuristic::hopeless) continue;
      Tray& tray = trays[lanes.shard_of(estimate, key)];
      if (tray.next == tray.end) [[unlikely]] {
        tray.next = tray.chunks.emplace_back(pool_->take());
        tray.end = tray.next + ChunkPool<KeyWords>::chunk_keys;
      }
      *tray.next++ = key;
    }
  }

  [[nodiscard]] bool has_any(int depth, std::size_t shard) const {
    const auto trays = by_depth_.find(depth);
    return trays != by_depth_.end() && !trays->second[shard].chunks.empty();
  }

  /// Moves what waits in a tray to the end of `keys`.
  void collect(int depth, std::size_t shard, Buffer<Key>& keys) {
    if (!has_any(depth, shard)) return;
    const Tray tray = std::exchange(by_depth_.find(depth)->second[shard], {});
    for (Key* chunk : tray.chunks)
      keys.append({chunk, chunk == tray.chunks.back() ? tray.next : chunk + ChunkPool<KeyWords>::chunk_keys});
    pool_->give_back(tray.chunks);
  }

  /// Call once nothing waits at this depth, nor will.
  void close(int depth) { by_depth_.erase(depth); }

 private:
  struct Tray {
    /// What is free of the last chunk.
    Key* next = nullptr;
    Key* end = nullptr;
    std::vector<Key*> chunks;
  };

  schedule::Lanes lanes_;
  ChunkPool<KeyWords>* pool_;
  /// A tray for each shard.
  std::map<int, std::vector<Tray>> by_depth_;
};

}  // namespace levelsmith
