// tests/fixtures/databases/ has a file of every schema, as its release wrote it, beside the levels that it
// held.
#include <filesystem>
#include <nlohmann/json.hpp>

#include "db/generating.hpp"
#include "support/games.hpp"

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
  const db::Store store(file, db::Access::read, shared_catalog());
  for (const RatedLevel& stored : store.select({})) {
    EXPECT_EQ(level_id(*stored.level.game, stored.level.board), stored.id);
  }
  EXPECT_EQ(store.pack("first").pack.places.size(), 3);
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

TEST_P(OldFileTest, KeepsItsOptionsAsValues) {
  const db::Store store(file, db::Access::read, shared_catalog());
  const Choice choice = store.pack("first").pack.choice;
  EXPECT_EQ(choice.filter.game->name(), "laser-maze");
  EXPECT_EQ(choice.spec.count, 3);
  EXPECT_EQ(store.latest_unfinished_run().value().options,
            GetParam() == 1 ? R"({"game":"snakebird","size":"6x6","length":"500..","time":"3600000ms"})"
                            : R"({"game":"snakebird","count":30,"size":"6x6","band":["beginner","easy"],)"
                              R"("no-polish":true,"seed":5,"max-states":20000})");
}

/// schema-3/ has what else that release left: a recipe with its lock file, and what it printed of each pack.
class SecondReleaseTest : public DatabaseTest {
 protected:
  SecondReleaseTest() {
    folder.write("levels.db", read_file(source_path("tests/fixtures/databases/schema-3.db")));
    for (const char* name : {"game.toml", "game.lock", "first.level"}) folder.write(name, fixture(name));
    for (const std::string& line : lines_of(fixture("packs.jsonl"))) {
      const auto pack = nlohmann::json::parse(line);
      packs[pack["name"]] = pack["levels"];
    }
  }

  static std::string fixture(const std::string& name) {
    return read_file(source_path("tests/fixtures/databases/schema-3/" + name));
  }

  [[nodiscard]] std::string shell(const std::string& script) const {
    const ProgramResult result = run_shell(script, {.folder = folder.path()});
    EXPECT_EQ(result.exit_code, 0) << script << '\n' << result.err;
    return result.out;
  }

  [[nodiscard]] nlohmann::json packed(const std::string& arguments) const {
    nlohmann::json levels;
    for (const std::string& line : lines_of(shell("levelsmith pack --format jsonl " + arguments))) {
      const auto record = nlohmann::json::parse(line);
      levels.emplace_back();
      for (const char* field : {"id", "name", "world", "date"}) {
        if (record.contains(field)) levels.back()[field] = record[field];
      }
    }
    return levels;
  }

  std::map<std::string, nlohmann::json> packs;
};

TEST_F(SecondReleaseTest, EveryPackOpensWhole) {
  ASSERT_EQ(packs.size(), 4);
  for (const auto& [name, levels] : packs) EXPECT_EQ(packed("--from '" + name + "'"), levels) << name;
  EXPECT_THAT(shell("levelsmith pack --list"),
              testing::HasSubstr("--game laser-maze --band beginner:2 --exclude first --curve climb"));
  EXPECT_EQ(packed("--daily 2027-01-04..2027-01-10 --game laser-maze"), packs["daily --game laser-maze"]);
  EXPECT_THAT(shell("levelsmith pack --from first --format html"),
              testing::HasSubstr(R"("identity":"The First")"));
  // The pinned level is stored turned round.
  EXPECT_THAT(shell("levelsmith pack --from game --format level"), testing::HasSubstr("rrdr\nS..#\n.#.G\n"));
}

TEST_F(SecondReleaseTest, ARecipeKeepsTheEditsThatItsLockFileLacked) {
  EXPECT_EQ(packs["game"].size(), 8);
  EXPECT_EQ(packed("--recipe game.toml"), packs["game"]);
  EXPECT_EQ(packed("--recipe game.toml --db new.db"), packs["game"]);
}

TEST_F(SecondReleaseTest, ItsLockFileAloneBuildsItsGame) {
  const nlohmann::json built = packed("--recipe game.toml --db new.db");
  const auto lock = nlohmann::json::parse(fixture("game.lock"));
  ASSERT_EQ(built.size(), 9);
  for (std::size_t i = 0; i < built.size(); ++i)
    EXPECT_EQ(built[i]["id"], lock["worlds"][i / 3]["levels"][i % 3]["id"]);
}

TEST_F(SecondReleaseTest, AnUnfinishedRunGoesOn) {
  const std::string had = ask_sqlite(file, "SELECT id FROM levels WHERE run = 2 ORDER BY seq");
  EXPECT_THAT(run_levelsmith({"generate", "--resume", "--db", file}).err,
              testing::HasSubstr("Resuming after 6"));
  EXPECT_THAT(ask_sqlite(file, "SELECT id FROM levels WHERE run = 2 ORDER BY seq"), testing::StartsWith(had));
  EXPECT_EQ(ask_sqlite(file, "SELECT count(*) FROM levels WHERE run = 2"), "30\n");
}

// The schemas that have been released.
INSTANTIATE_TEST_SUITE_P(Schemas, OldFileTest, testing::Values(1, 3));

}  // namespace
}  // namespace levelsmith::test
