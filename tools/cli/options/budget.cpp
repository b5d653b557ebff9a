#include "cli/options/budget.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "options/run_options.hpp"

namespace levelsmith::cli {
namespace {

std::uint64_t least_limit_along(std::filesystem::path folder, const std::filesystem::path& group,
                                const char* limit_file) {
  std::uint64_t least = UINT64_MAX;
  for (const auto& part : group) {
    folder /= part.relative_path();
    std::uint64_t limit = 0;
    if (std::ifstream(folder / limit_file) >> limit) least = std::min(least, limit);
  }
  return least;
}

std::uint64_t control_group_memory(const std::filesystem::path& root) {
  std::uint64_t least = UINT64_MAX;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(line.find(':', line.find(':') + 1) + 1);
    if (line.starts_with("0::")) {
      least = std::min(least, least_limit_along(root / "sys/fs/cgroup", group, "memory.max"));
    } else if (line.find(":memory:") != std::string::npos) {
      least =
          std::min(least, least_limit_along(root / "sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
    }
  }
  return least;
}

}  // namespace

std::uint64_t usable_memory(const std::filesystem::path& root) {
  std::uint64_t least = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) least = std::min<std::uint64_t>(least, limit.rlim_cur);
  }
  return std::min(least, control_group_memory(root));
}

std::uint64_t granted_memory(std::optional<std::uint64_t> asked) {
  const std::uint64_t usable = usable_memory();
  const std::uint64_t most = usable / 10 * 9;
  if (asked > most) {
    note(fmt::format("levelsmith: using --max-memory {}, as this machine offers only {}", bytes_text(most),
                     bytes_text(usable)));
  }
  const std::uint64_t whole = std::min(asked.value_or(usable / 2), most);
  // The limit is for the whole process, so the program's own share comes off.
  return whole - std::min(whole / 4, std::uint64_t{24} << 20);
}

Option& BudgetOptions::add_to(Usage& usage, std::uint64_t default_max_states) {
  default_max_states_ = default_max_states;
  if (usage.find("--time") == nullptr)
    usage.option("--time", time_, duration(), "The longest that one level may take")
        .shown_default("no limit");
  return add_budget_options(usage, max_states_, max_memory_)
      .shown_default(default_max_states == unlimited ? "no limit" : count_text(default_max_states));
}

void BudgetOptions::add_spill_to(Usage& usage) {
  usage.option("--spill", spill_folder_, path("DIR"),
               "Keep what does not fit in --max-memory in this folder");
}

Budget BudgetOptions::budget() const {
  std::error_code ignored;
  if (!spill_folder_.empty() && !std::filesystem::is_directory(spill_folder_, ignored)) {
    throw InputError(fmt::format("--spill: {} is not a folder", spill_folder_));
  }
  return {.max_states = max_states_.value_or(spill_folder_.empty() ? default_max_states_ : unlimited),
          .max_memory = granted_memory(max_memory_),
          .spill_folder = spill_folder_,
          .seconds = time_ ? std::chrono::duration<double>(*time_).count() : Budget::forever};
}

}  // namespace levelsmith::cli
