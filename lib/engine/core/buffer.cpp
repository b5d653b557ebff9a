#include "engine/core/buffer.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <bit>
#include <cstdint>

namespace levelsmith {

void prefer_huge_pages(void* block, std::size_t bytes) {
  // A huge page is resident as a whole, which would be out of proportion in a smaller block.
  constexpr std::size_t worthwhile = std::size_t{4} << 20;
  if (bytes < worthwhile) return;
  // The advice covers whole pages, and so the whole mapping: a split one could no longer be remapped.
  const std::size_t lead =
      std::bit_cast<std::uintptr_t>(block) % static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  madvise(static_cast<char*>(block) - lead, bytes + lead, MADV_HUGEPAGE);
}

}  // namespace levelsmith
