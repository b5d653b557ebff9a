#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>

namespace levelsmith {

struct SearchProgress {
  /// No solution has fewer moves than this.
  int lower_bound = 0;
  std::uint64_t states = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t disk_bytes = 0;
};

/// In seconds, to within a few thousandths. It takes a few nanoseconds to read.
double clock_seconds();

/// What one search may spend. A search that would pass a limit ends as `over_budget`.
struct Budget {
  static constexpr double forever = std::numeric_limits<double>::infinity();

  std::uint64_t max_states = 2'000'000'000;
  std::uint64_t max_memory = std::uint64_t{2} << 30;
  /// A folder for what does not fit in `max_memory`; empty for none.
  std::string spill_folder;
  /// Once set, the search ends soon, as `over_budget`.
  const std::atomic<bool>* stop = nullptr;
  /// Called between the steps of a long search, from one thread at a time.
  std::function<void(const SearchProgress&)> on_progress;

  /// For each level. `started` makes a deadline of it.
  double seconds = forever;
  /// By `clock_seconds`. It ends a search as `stop` does.
  double deadline = forever;
  /// A win of so many moves is known; 0 for none. A shortest search may leave out all that cannot be shorter.
  /// If nothing is, it may answer `solved` with this length and no moves.
  int known_length = 0;
  /// If this runs out, the level is searched again with more, so a makeshift answer is not worth looking for.
  bool is_first_try = false;

  [[nodiscard]] bool interrupted() const { return stop != nullptr && stop->load(std::memory_order_relaxed); }
  [[nodiscard]] bool is_timed() const { return deadline != forever; }
  /// Whether a search should end now, for either reason.
  [[nodiscard]] bool stopped() const { return interrupted() || (is_timed() && clock_seconds() >= deadline); }

  /// For a level whose work begins now. An earlier deadline stays.
  [[nodiscard]] Budget started() const;
  /// With that share of the time that is left.
  [[nodiscard]] Budget with_time_share(double share) const;
  /// For a lesser search, which stops when this one does. It neither spills nor reports.
  [[nodiscard]] Budget within(std::uint64_t states, std::uint64_t memory) const;
};

}  // namespace levelsmith
