#include "engine/core/buffer.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <cstring>
#include <new>

namespace levelsmith {

namespace {

/// A huge page is resident as a whole, which would be out of proportion in a smaller block.
constexpr std::size_t least_mapped_bytes = std::size_t{4} << 20;

}  // namespace

// NOLINTBEGIN(cppcoreguidelines-no-malloc, cppcoreguidelines-owning-memory): `new` cannot grow a block
void* grown_block(void* block, std::size_t bytes, std::size_t new_bytes) {
  if (new_bytes < least_mapped_bytes) {
    void* const grown = std::realloc(block, new_bytes);
    return grown != nullptr ? grown : throw std::bad_alloc();
  }
  const bool is_mapped = bytes >= least_mapped_bytes;
  void* const grown =
      is_mapped ? mremap(block, bytes, new_bytes, MREMAP_MAYMOVE)
                : mmap(nullptr, new_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (grown == MAP_FAILED) throw std::bad_alloc();
  // Huge pages spare the searches most of their TLB misses.
  madvise(grown, new_bytes, MADV_HUGEPAGE);
  if (!is_mapped && block != nullptr) {
    std::memcpy(grown, block, bytes);
    std::free(block);
  }
  return grown;
}

void free_block(void* block, std::size_t bytes) {
  if (bytes < least_mapped_bytes) return std::free(block);
  munmap(block, bytes);
}
// NOLINTEND(cppcoreguidelines-no-malloc, cppcoreguidelines-owning-memory)

}  // namespace levelsmith
