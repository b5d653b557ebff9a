#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "engine/core/cpu.hpp"
#include "engine/search/layered/run.hpp"

namespace levelsmith {

/// Set operations on runs, with the buffers that one thread needs for them.
template <int KeyWords>
class RunTools {
 public:
  using Key = Bits<KeyWords>;
  using Page = typename Run<KeyWords>::Page;

  explicit RunTools(PageStore& store) : store_(&store), writer_(store) {}

  Run<KeyWords> write(std::span<const Key> keys, Reads reads) {
    writer_.begin(reads);
    run_on_keys<KeyWords>([&] { writer_.append(keys); });
    return writer_.finish();
  }

  /// Appends the pages' keys.
  void read(std::span<const Page> pages, Buffer<Key>& keys) {
    for (const Page& page : pages) {
      keys.resize(keys.size() + page.count);
      PageCursor<KeyWords> cursor(*store_, page.id, scratch_);
      std::generate_n(keys.data() + keys.size() - page.count, page.count, [&] { return cursor.next(); });
    }
  }

  /// Appends the run's keys, and releases its pages.
  void drain(const Run<KeyWords>& run, Buffer<Key>& keys) {
    read(run.pages, keys);
    for (const Page& page : run.pages) store_->release(page.id);
  }

  /// Closes up the sorted `keys` over those that the run holds, and returns what is left.
  std::span<Key> subtract(std::span<Key> keys, const Run<KeyWords>& run) {
    auto kept = keys.begin();
    auto key = keys.begin();
    for (const Page& page : run.pages) {
      if (key == keys.end()) break;
      const Key last = page.last;
      if (last < *key) continue;
      PageCursor<KeyWords> cursor(*store_, page.id, scratch_);
      Key stored = cursor.next();
      for (; key != keys.end() && !(last < *key); ++key) {
        const Key wanted = *key;
        while (stored < wanted) stored = cursor.next();
        *kept = wanted;
        kept += stored != wanted ? 1 : 0;
      }
    }
    if (kept == key) return keys;
    return {keys.begin(), std::copy(key, keys.end(), kept)};
  }

  /// Joins two runs that share no key. Their pages are released as they are read.
  Run<KeyWords> merge(const Run<KeyWords>& first, const Run<KeyWords>& second) {
    std::array<std::span<const Page>, 2> unread{first.pages, second.pages};
    std::array<std::span<const Key>, 2> keys;
    writer_.begin(first.reads);
    for (;;) {
      for (int side = 0; side < 2; ++side) {
        if (!keys[side].empty() || unread[side].empty()) continue;
        decoded_[side].resize(0);
        read(unread[side].first(1), decoded_[side]);
        keys[side] = {decoded_[side].data(), decoded_[side].size()};
        store_->release(unread[side].front().id);
        unread[side] = unread[side].subspan(1);
      }
      if (keys[0].empty() && keys[1].empty()) return writer_.finish();
      run_on_keys<KeyWords>([&] { writer_.append(merge_until_one_ends(keys[0], keys[1])); });
    }
  }

 private:
  /// An empty side has ended for good.
  std::span<const Key> merge_until_one_ends(std::span<const Key>& a, std::span<const Key>& b) {
    if (a.empty()) return std::exchange(b, {});
    if (b.empty()) return std::exchange(a, {});
    merged_.resize(a.size() + b.size());
    Key* const merged = merged_.data();
    const std::span<const Key> left = a;
    const std::span<const Key> right = b;
    std::size_t i = 0;
    std::size_t j = 0;
    while (i < left.size() && j < right.size()) {
      const std::size_t from_right = right[j] < left[i] ? 1 : 0;
      merged[i + j] = from_right != 0 ? right[j] : left[i];
      j += from_right;
      i += 1 - from_right;
    }
    a = left.subspan(i);
    b = right.subspan(j);
    return {merged, i + j};
  }

  PageStore* store_;
  RunWriter<KeyWords> writer_;
  Buffer<std::byte> scratch_;
  std::array<Buffer<Key>, 2> decoded_;
  Buffer<Key> merged_;
};

}  // namespace levelsmith
