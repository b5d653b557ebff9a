#include "cli/options/threads.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>

namespace levelsmith::cli {

std::optional<int> cpu_quota(const std::string& membership, const std::string& mount) {
  std::optional<int> least;
  std::ifstream groups(membership);
  // A line is `id:controllers:path`, and names no controller in version 2.
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    // Every ancestor's quota binds, and a container may see its own group as the root.
    for (std::filesystem::path group = path;; group = group.parent_path()) {
      const auto folder =
          std::filesystem::path(mount) / (controllers.empty() ? "" : "cpu") / group.relative_path();
      double quota = 0;
      double period = 0;
      std::ifstream(folder / "cpu.max") >> quota >> period;
      std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
      std::ifstream(folder / "cpu.cfs_period_us") >> period;
      if (quota > 0 && period > 0) {
        const int cores = static_cast<int>(std::ceil(quota / period));
        least = std::min(cores, least.value_or(cores));
      }
      if (!group.has_relative_path()) break;
    }
  }
  return least;
}

void ThreadsOption::add_to(Usage& usage) {
  constexpr int most_threads = 1024;
  usage.option("--threads", count_, cli::count(1, most_threads), "Threads to use")
      .shown_default("all cores, within any CPU quota");
}

int ThreadsOption::count() const {
  if (count_) return *count_;
  static const std::optional<int> quota = cpu_quota();
  const int cores = tbb::info::default_concurrency();
  return std::min(cores, quota.value_or(cores));
}

void ThreadsOption::run(const std::function<void()>& work) const {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, count());
  tbb::task_arena(count()).execute(work);
}

}  // namespace levelsmith::cli
