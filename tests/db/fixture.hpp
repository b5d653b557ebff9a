#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "db/store.hpp"
#include "support/files.hpp"
#include "support/made_up_levels.hpp"
#include "support/program.hpp"

namespace levelsmith::test {

inline std::vector<std::string> ids_of(const std::vector<RatedLevel>& levels) {
  std::vector<std::string> ids;
  ids.reserve(levels.size());
  for (const RatedLevel& level : levels) ids.push_back(level.id);
  return ids;
}

/// Asks the sqlite3 shell, as a user would.
inline std::string ask_sqlite(const std::string& file, const std::string& sql) {
  const ProgramResult result = Process({"sqlite3", "-init", "/dev/null", file, sql}).wait();
  EXPECT_EQ(result.exit_code, 0) << result.err;
  return result.out;
}

inline auto reaching(const db::Checkpoint& checkpoint) {
  return [checkpoint](const std::vector<bool>&) { return checkpoint; };
}

class DatabaseTest : public testing::Test {
 protected:
  TempFolder folder;
  std::string file = folder.file("levels.db");
};

}  // namespace levelsmith::test
