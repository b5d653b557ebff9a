#pragma once

#include <tbb/spin_mutex.h>

#include <cstddef>
#include <cstdint>
#include <new>
#include <string>
#include <vector>

#include "engine/core/buffer.hpp"

namespace levelsmith {

/// How often a page will be read.
enum class Reads : std::uint8_t { often, seldom };

/// Equal-sized pages, in memory up to a limit and then, if there is a spill folder, in a file that has no
/// name and so cannot be left behind. Any thread may use it.
class PageStore {
 public:
  using Id = std::uint32_t;

  struct Limits {
    std::size_t page_bytes = 0;
    std::uint64_t pages_in_memory = 0;
    std::uint64_t pages_on_disk = 0;
    std::string spill_folder;
  };

  /// Readers may load a whole word at a page's last byte.
  static constexpr std::size_t overread = 8;

  explicit PageStore(Limits limits);
  PageStore(const PageStore&) = delete;
  PageStore& operator=(const PageStore&) = delete;
  ~PageStore();

  [[nodiscard]] std::size_t page_bytes() const { return limits_.page_bytes; }

  /// Throws `std::bad_alloc` when the limits are used up, and `StorageError` when the disk fails.
  Id write(const std::byte* page, Reads reads);
  /// A page on disk is read into `scratch`.
  const std::byte* read(Id page, Buffer<std::byte>& scratch) const;
  void release(Id page);

  /// The most that was ever in use.
  [[nodiscard]] std::uint64_t memory_bytes() const { return std::uint64_t{memory_.used} * page_bytes(); }
  [[nodiscard]] std::uint64_t disk_bytes() const { return std::uint64_t{disk_.used} * page_bytes(); }

 private:
  static constexpr Id on_disk = Id{1} << 31;

  struct Pool {
    Id used = 0;
    std::vector<Id> released;

    [[nodiscard]] bool has_room(std::uint64_t limit) const { return used - released.size() < limit; }
    Id take();
  };

  Id allocate(Reads reads);
  [[nodiscard]] std::size_t offset_in_slab(Id page) const { return (page % slab_pages_) * page_bytes(); }
  [[noreturn]] void fail(const char* action) const;

  Limits limits_;
  std::size_t slab_pages_;
  /// Never resized, so that readers need no lock.
  std::vector<Buffer<std::byte>> slabs_;
  tbb::spin_mutex mutex_;
  Pool memory_;
  Pool disk_;
  int file_ = -1;
};

}  // namespace levelsmith
