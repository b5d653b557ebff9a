#include "engine/search/layered/page_store.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <utility>

#include "engine/core/error.hpp"

namespace levelsmith {

PageStore::PageStore(Limits limits)
    : limits_(std::move(limits)),
      slab_pages_(std::max<std::size_t>(1, (std::size_t{8} << 20) / page_bytes())) {
  limits_.pages_in_memory = std::min<std::uint64_t>(limits_.pages_in_memory, on_disk - 1);
  limits_.pages_on_disk = std::min<std::uint64_t>(limits_.pages_on_disk, on_disk - 1);
  slabs_.resize(limits_.pages_in_memory / slab_pages_ + 1);
  if (limits_.spill_folder.empty()) return;
  std::string path = limits_.spill_folder + "/levelsmith-XXXXXX";
  file_ = mkstemp(path.data());
  if (file_ < 0) fail("create");
  unlink(path.c_str());
}

PageStore::~PageStore() {
  if (file_ >= 0) close(file_);
}

PageStore::Id PageStore::write(const std::byte* page, Reads reads) {
  const Id id = allocate(reads);
  if (id < on_disk) {
    std::memcpy(slabs_[id / slab_pages_].data() + offset_in_slab(id), page, page_bytes());
    return id;
  }
  for (std::size_t done = 0; done < page_bytes();) {
    const auto at = static_cast<off_t>((id - on_disk) * page_bytes() + done);
    const ssize_t written = pwrite(file_, page + done, page_bytes() - done, at);
    if (written < 0) fail("write");
    done += written;
  }
  return id;
}

const std::byte* PageStore::read(Id page, Buffer<std::byte>& scratch) const {
  if (page < on_disk) return slabs_[page / slab_pages_].data() + offset_in_slab(page);
  scratch.resize(page_bytes() + overread);
  const ssize_t got =
      pread(file_, scratch.data(), page_bytes(), static_cast<off_t>((page - on_disk) * page_bytes()));
  if (std::cmp_not_equal(got, page_bytes())) fail("read");
  return scratch.data();
}

void PageStore::release(Id page) {
  const tbb::spin_mutex::scoped_lock lock(mutex_);
  (page < on_disk ? memory_ : disk_).released.push_back(page % on_disk);
}

PageStore::Id PageStore::Pool::take() {
  if (released.empty()) return used++;
  const Id id = released.back();
  released.pop_back();
  return id;
}

PageStore::Id PageStore::allocate(Reads reads) {
  const tbb::spin_mutex::scoped_lock lock(mutex_);
  const bool can_spill = file_ >= 0 && disk_.has_room(limits_.pages_on_disk);
  // Pages never move, so most of the memory is kept for those that are read again and again.
  if (memory_.has_room(limits_.pages_in_memory / (can_spill && reads == Reads::seldom ? 4 : 1))) {
    const Id id = memory_.take();
    slabs_[id / slab_pages_].reserve(slab_pages_ * page_bytes() + overread);
    return id;
  }
  if (!can_spill) throw std::bad_alloc();
  return on_disk + disk_.take();
}

void PageStore::fail(const char* action) const {
  throw StorageError(fmt::format("cannot {} a spill file in {}: {}", action, limits_.spill_folder,
                                 std::generic_category().message(errno)));
}

}  // namespace levelsmith
