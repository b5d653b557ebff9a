#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>

namespace levelsmith {

struct SearchProgress {
  /// No solution has fewer moves than this.
  int lower_bound = 0;
  std::uint64_t states = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t disk_bytes = 0;
};

/// What one search may spend. A search that would pass a limit ends as `over_budget`.
struct Budget {
  std::uint64_t max_states = 2'000'000'000;
  std::uint64_t max_memory = std::uint64_t{2} << 30;
  /// A folder for what does not fit in `max_memory`; empty for none.
  std::string spill_folder;
  /// Once set, the search ends soon, as `over_budget`.
  const std::atomic<bool>* stop = nullptr;
  /// Called between the steps of a long search, from one thread at a time.
  std::function<void(const SearchProgress&)> on_progress;

  [[nodiscard]] bool stopped() const { return stop != nullptr && stop->load(std::memory_order_relaxed); }
};

}  // namespace levelsmith
