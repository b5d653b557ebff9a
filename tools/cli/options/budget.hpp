#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "cli/arguments/usage.hpp"
#include "engine/graph/budget.hpp"

namespace levelsmith::cli {

/// `--max-states`, `--max-memory`, `--time` unless the command has its own, and, if asked for, `--spill`.
class BudgetOptions {
 public:
  static constexpr std::uint64_t unlimited = UINT64_MAX;

  /// Returns `--max-states`.
  Option& add_to(Usage& usage, std::uint64_t default_max_states = Budget{}.max_states);
  /// With `--spill`, states are limited only by a `--max-states` that is given.
  void add_spill_to(Usage& usage);

  /// Its memory never passes what the machine can give. `stop` is left for the command: see
  /// `catch_interrupts`. Its time has yet to be `started`, which a `Batch` does for each level.
  [[nodiscard]] Budget budget() const;

 private:
  std::uint64_t default_max_states_ = 0;
  std::optional<std::uint64_t> max_states_;
  std::optional<std::uint64_t> max_memory_;
  std::optional<std::chrono::milliseconds> time_;
  std::string spill_folder_;
};

/// The least of the machine's memory, the process's limits, and those of its control group and the groups
/// above. `root` is where /proc and /sys are found.
std::uint64_t usable_memory(const std::filesystem::path& root = "/");
/// What searches may have of `--max-memory`, which is half of that by default and nine tenths at most.
std::uint64_t granted_memory(std::optional<std::uint64_t> asked);

}  // namespace levelsmith::cli
