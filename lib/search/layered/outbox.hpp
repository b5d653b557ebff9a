#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <span>
#include <vector>

#include "core/buffer.hpp"
#include "search/layered/shard.hpp"

namespace levelsmith {

/// Room for one batch's successors, which all the threads' outboxes take in small chunks.
template <int KeyWords>
class ChunkPool {
 public:
  static constexpr std::size_t chunk_keys = std::max(1, 256 / KeyWords);

  void reset(std::size_t keys, std::size_t outboxes) {
    keys_.resize(keys + outboxes * shard_count * chunk_keys);
    peak_ = peak();
    used_ = 0;
  }

  Bits<KeyWords>* take() { return keys_.data() + used_.fetch_add(chunk_keys, std::memory_order_relaxed); }

  /// The most keys that it has held.
  [[nodiscard]] std::size_t peak() const { return std::max<std::size_t>(peak_, used_); }

 private:
  Buffer<Bits<KeyWords>> keys_;
  std::atomic<std::size_t> used_ = 0;
  std::size_t peak_ = 0;
};

/// One thread's successors on their way to the shards.
template <int KeyWords>
class Outbox {
 public:
  using Key = Bits<KeyWords>;

  /// `seen` is any state that the search already has.
  explicit Outbox(const Key& seen) { recent_.assign(recent_keys, seen); }

  /// Overwrites `keys`.
  void post(std::span<Key> keys, ChunkPool<KeyWords>& pool) {
    // Neighbours in a sorted layer share successors, so a small cache spares the sort many repeats.
    Key* const recent = recent_.data();
    std::size_t fresh = 0;
    for (Key key : keys) {
      Key& cached = recent[(key.hash() >> 40) % recent_keys];
      keys[fresh] = key;
      fresh += cached != key ? 1 : 0;
      cached = key;
    }
    for (const Key& key : keys.first(fresh)) {
      Tray& tray = trays_[shard_of(key)];
      if (tray.next == tray.end) [[unlikely]] {
        tray.next = tray.chunks.emplace_back(pool.take());
        tray.end = tray.next + ChunkPool<KeyWords>::chunk_keys;
      }
      *tray.next++ = key;
    }
  }

  /// Moves what was posted for a shard to the end of `keys`.
  void collect(std::size_t shard, Buffer<Key>& keys) {
    Tray& tray = trays_[shard];
    for (Key* chunk : tray.chunks) {
      Key* const end = chunk == tray.chunks.back() ? tray.next : chunk + ChunkPool<KeyWords>::chunk_keys;
      const std::size_t at = keys.size();
      keys.resize(at + (end - chunk));
      std::copy(chunk, end, keys.data() + at);
    }
    tray.chunks.clear();
    tray.next = tray.end = nullptr;
  }

 private:
  static constexpr std::size_t recent_keys = std::bit_floor(std::size_t{32'768} / KeyWords);

  struct Tray {
    Key* next = nullptr;
    Key* end = nullptr;
    std::vector<Key*> chunks;
  };

  Buffer<Key> recent_;
  std::array<Tray, shard_count> trays_;
};

}  // namespace levelsmith
