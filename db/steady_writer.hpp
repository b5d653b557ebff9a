#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include "engine/rating/rating.hpp"

namespace levelsmith::db {

/// Gathers levels into batches, and writes each within half a second even if the next level takes hours to
/// come.
class SteadyWriter {
 public:
  using Write = std::function<void(std::span<const RatedLevel>)>;

  /// `write` is called from one thread at a time, though not always the caller's.
  explicit SteadyWriter(Write write);

  /// This and `flush` throw what an earlier write threw.
  void add(RatedLevel level);
  /// Levels that were added since the last flush may be lost without it.
  void flush();

 private:
  void write_on_time(const std::stop_token& stop);
  void write_pending();

  Write write_;
  std::mutex mutex_;
  std::vector<RatedLevel> pending_;
  std::size_t pending_cells_ = 0;
  std::exception_ptr error_;
  std::condition_variable_any timer_;
  std::jthread thread_;
};

}  // namespace levelsmith::db
