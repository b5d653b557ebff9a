#pragma once

#include <functional>
#include <optional>

#include "cli/usage.hpp"

namespace levelsmith::cli {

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
