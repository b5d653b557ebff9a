#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "db/store.hpp"
#include "engine/design/generate/generator.hpp"

namespace levelsmith::db {

/// The one writer of a run. It commits what has been delivered a few times a second, from a thread of its
/// own, so that no level waits for the next unit of work to end.
class RunWriter {
 public:
  /// Both are called from one thread at a time, though not always the caller's.
  struct Listener {
    std::function<void(const RatedLevel&)> on_stored;
    std::function<void(const generation::Progress&)> on_tick;
  };

  RunWriter(Store& store, Run& run, const generation::Plan& plan, Listener listener);

  /// Its `deliver` throws what an earlier commit threw.
  generation::Destination destination();

  /// Commits the rest. A run that has `ended` is marked as finished, unless another process got to some of
  /// its levels first: it then has more to do, from the checkpoint.
  void close(bool ended);

 private:
  void take(generation::Delivery delivery);
  void commit_on_time(const std::stop_token& stop);
  void commit(bool ended);
  /// The progress, less the levels that another process stored first.
  [[nodiscard]] generation::Progress own_progress() const;

  Store& store_;
  Run& run_;
  const generation::Plan& plan_;
  Listener listener_;

  std::mutex mutex_;
  generation::Delivery pending_;
  std::unordered_map<std::string, std::string> pending_sources_;
  std::vector<double> lost_difficulties_;
  std::exception_ptr error_;
  std::condition_variable_any timer_;
  std::jthread thread_;
};

}  // namespace levelsmith::db
