#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cli/arguments/usage.hpp"

namespace levelsmith::cli {

/// The cores' worth of time that this process's control groups allow, rounded up. Empty without a quota.
std::optional<int> cpu_quota(const std::string& membership = "/proc/self/cgroup",
                             const std::string& mount = "/sys/fs/cgroup");

/// `--threads`
class ThreadsOption {
 public:
  void add_to(Usage& usage);

  [[nodiscard]] int count() const;
  /// Runs the work in a task arena of that many threads, even when that is more than there are cores.
  void run(const std::function<void()>& work) const;

 private:
  std::optional<int> count_;
};

}  // namespace levelsmith::cli
