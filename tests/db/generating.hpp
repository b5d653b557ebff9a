#pragma once

#include <chrono>
#include <filesystem>
#include <thread>

#include "db/fixture.hpp"
#include "engine/core/error.hpp"
#include "support/games.hpp"

namespace levelsmith::test {

using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Everything that a user can see of the levels, in the order of storing.
inline std::string records_of(const std::string& file) {
  const ProgramResult result = run_levelsmith({"query", "--format", "jsonl", "--db", file});
  EXPECT_EQ(result.exit_code, 0) << result.err;
  return result.out;
}

/// 0 while the file is still being made.
inline std::uint64_t levels_so_far(const std::string& file) {
  try {
    return db::Store(file, db::Access::read, shared_catalog()).count();
  } catch (const StorageError&) {
    return 0;
  }
}

/// Waits for a running generator's next commit of levels.
[[nodiscard]] inline bool grows_past(const std::string& file, std::uint64_t levels) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (levels_so_far(file) <= levels) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

}  // namespace levelsmith::test
