#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/core/bits.hpp"
#include "engine/core/buffer.hpp"
#include "engine/search/layered/page_store.hpp"

namespace levelsmith {

static_assert(std::endian::native == std::endian::little, "keys are cut into bytes by copying them");

/// Distinct keys in rising order, delta-coded in pages.
///
/// A key is stored as the low bytes in which it differs from the one before (their XOR). The bytes fill a
/// page from the front and their counts from the back, so decoding has no branch and no load that waits for
/// another.
template <int KeyWords>
struct Run {
  using Key = Bits<KeyWords>;
  using ByteCount = std::conditional_t<sizeof(Key) < 256, std::uint8_t, std::uint16_t>;

  struct Page {
    Key last;
    PageStore::Id id = 0;
    std::uint32_t count = 0;
  };

  std::vector<Page> pages;
  std::uint64_t size = 0;
  Reads reads = Reads::often;
};

template <int KeyWords>
class RunWriter {
 public:
  using Key = Bits<KeyWords>;

  explicit RunWriter(PageStore& store) : store_(&store) { page_.assign(store.page_bytes(), {}); }

  void begin(Reads reads) { run_.reads = reads; }

  void append(std::span<const Key> keys) {
    std::byte* const page = page_.data();
    const std::size_t page_bytes = page_.size();
    Open open = open_;
    for (const Key& key : keys) {
      if (open.front + sizeof(Key) + (open.count + 1) * sizeof(ByteCount) > page_bytes) close(open);
      const Key delta = key ^ open.last;
      const auto bytes = static_cast<ByteCount>((delta.width() + 7) / 8);
      std::memcpy(page + open.front, &delta, KeyWords <= 2 ? sizeof(Key) : bytes);
      std::memcpy(page + page_bytes - ++open.count * sizeof(ByteCount), &bytes, sizeof bytes);
      open.front += bytes;
      open.last = key;
    }
    open_ = open;
  }

  /// The writer is then ready for another run.
  Run<KeyWords> finish() {
    if (open_.count > 0) close(open_);
    run_.pages.shrink_to_fit();
    return std::exchange(run_, {});
  }

 private:
  using ByteCount = typename Run<KeyWords>::ByteCount;

  struct Open {
    Key last;
    std::size_t front = 0;
    std::uint32_t count = 0;
  };

  void close(Open& open) {
    run_.pages.push_back({open.last, store_->write(page_.data(), run_.reads), open.count});
    run_.size += open.count;
    open = {};
  }

  PageStore* store_;
  Buffer<std::byte> page_;
  Open open_;
  Run<KeyWords> run_;
};

/// Reads one page's keys in order.
template <int KeyWords>
class PageCursor {
 public:
  using Key = Bits<KeyWords>;

  PageCursor(const PageStore& store, PageStore::Id page, Buffer<std::byte>& scratch)
      : front_(store.read(page, scratch)), back_(front_ + store.page_bytes()) {}

  const Key& next() {
    typename Run<KeyWords>::ByteCount bytes = 0;
    back_ -= sizeof bytes;
    std::memcpy(&bytes, back_, sizeof bytes);
    for (std::size_t word = 0; word < (KeyWords <= 2 ? KeyWords : (bytes + 7U) / 8); ++word) {
      std::uint64_t delta = 0;
      std::memcpy(&delta, front_ + 8 * word, sizeof delta);
      key_.words[word] ^=
          delta & byte_masks[KeyWords == 1 ? bytes : std::clamp(bytes - 8 * static_cast<int>(word), 0, 8)];
    }
    front_ += bytes;
    return key_;
  }

 private:
  static constexpr std::array<std::uint64_t, 9> byte_masks{0,
                                                           low_bits(8),
                                                           low_bits(16),
                                                           low_bits(24),
                                                           low_bits(32),
                                                           low_bits(40),
                                                           low_bits(48),
                                                           low_bits(56),
                                                           ~std::uint64_t{0}};

  const std::byte* front_;
  const std::byte* back_;
  Key key_;
};

}  // namespace levelsmith
