// tests/fixtures/databases/ has a file of every schema, as its release wrote it, beside the levels that it
// held.
#include <filesystem>
#include <nlohmann/json.hpp>

#include "db/generating.hpp"

namespace levelsmith::test {
namespace {

class OldFileTest : public DatabaseTest, public testing::WithParamInterface<int> {
 protected:
  OldFileTest() { folder.write("levels.db", fixture(".db")); }

  static std::string fixture(const std::string& extension) {
    return read_file(
        source_path("tests/fixtures/databases/schema-" + std::to_string(GetParam()) + extension));
  }

  /// Later releases may add fields.
  static void expect_the_old_records(const std::string& database) {
    const Words old_lines = lines_of(fixture(".jsonl"));
    const Words new_lines = lines_of(records_of(database));
    ASSERT_EQ(new_lines.size(), old_lines.size());
    ASSERT_FALSE(old_lines.empty());
    for (std::size_t i = 0; i < old_lines.size(); ++i) {
      const auto old_record = nlohmann::json::parse(old_lines[i]);
      auto new_record = nlohmann::json::parse(new_lines[i]);
      for (const auto& [field, value] : old_record.items()) EXPECT_EQ(new_record[field], value) << field;
    }
  }
};

TEST_P(OldFileTest, KeepsItsLevelsIdsAndPacks) {
  expect_the_old_records(file);
  const db::Store store(file, db::Access::read);
  for (const RatedLevel& stored : store.select({})) {
    EXPECT_EQ(level_id(*stored.level.game, stored.level.board), stored.id);
  }
  EXPECT_EQ(store.pack_record("first").entries.size(), 3);
}

TEST_P(OldFileTest, IsNotChangedByReadingEvenWhenReadOnly) {
  expect_the_old_records(file);
  std::filesystem::permissions(file, std::filesystem::perms::owner_read);
  expect_the_old_records(file);
  EXPECT_EQ(read_file(file), fixture(".db"));
}

TEST_P(OldFileTest, CanBeMergedAddedToAndRerated) {
  EXPECT_EQ(run_levelsmith({"merge", file, "--db", folder.file("new.db")}).exit_code, 0);
  expect_the_old_records(folder.file("new.db"));

  const std::uint64_t before = levels_so_far(file);
  EXPECT_EQ(run_levelsmith({"generate", "--game", "laser-maze", "--count", "2", "--db", file}).exit_code, 0);
  EXPECT_EQ(run_levelsmith({"rerate", "--all", "--db", file}).exit_code, 0);
  EXPECT_EQ(levels_so_far(file), before + 2);
  EXPECT_EQ(run_levelsmith({"pack", "--from", "first", "--swap", "2", "--db", file}).exit_code, 0);
  EXPECT_EQ(ask_sqlite(file, "PRAGMA integrity_check; PRAGMA foreign_key_check"), "ok\n");
}

// The schemas that have been released.
INSTANTIATE_TEST_SUITE_P(Schemas, OldFileTest, testing::Values(1));

}  // namespace
}  // namespace levelsmith::test
