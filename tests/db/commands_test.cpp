#include <algorithm>
#include <filesystem>

#include "db/fixture.hpp"
#include "engine/rating/model.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;

class DatabaseCommandTest : public DatabaseTest {
 protected:
  [[nodiscard]] ProgramResult run(std::vector<std::string> arguments, std::string input = {}) const {
    return run_levelsmith(std::move(arguments), {.input = std::move(input), .folder = folder.path()});
  }

  [[nodiscard]] std::string all_records() const { return run({"query", "--format", "jsonl"}).out; }

  std::string sample = source_path("tests/fixtures/snakebird-sample.in");
};

TEST_F(DatabaseCommandTest, ImportStoresEachPuzzleOnceWithItsMetrics) {
  const ProgramResult first = run({"import", sample});
  EXPECT_EQ(first.exit_code, 0);
  EXPECT_EQ(first.out, "levels.db: 8 levels added; 8 rated, 3 unsolvable.\n");
  EXPECT_EQ(
      ask_sqlite(
          file,
          "SELECT length, states, safe_moves, optimal_solutions, dead_states FROM levels WHERE seq = 8"),
      "46|36968|141876|330.0|6118\n");
  const std::string before = ask_sqlite(file, ".dump");
  EXPECT_THAT(run({"import", sample}).out, HasSubstr("0 levels added, 8 already there"));
  EXPECT_EQ(ask_sqlite(file, ".dump"), before);
}

TEST_F(DatabaseCommandTest, ImportKeepsTheGoodLevelsAroundABadOne) {
  const ProgramResult result =
      run({"import", "--format", "jsonl"}, ">R..X\n#####\n\n>R.?X\n#####\n\nX..R<\n#####\n\nS.G\n");
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_EQ(lines_of(result.out).size(), 4);
  EXPECT_THAT(result.err, HasSubstr(":4:4: error"));
  EXPECT_THAT(result.err, HasSubstr("2 levels added, 1 already there, 1 left out as invalid"));
}

TEST_F(DatabaseCommandTest, ImportOfAMissingFileMakesNoDatabase) {
  EXPECT_EQ(run({"import", "missing.level"}).exit_code, 2);
  EXPECT_FALSE(std::filesystem::exists(file));
}

TEST_F(DatabaseCommandTest, ALargerBudgetCompletesWhatASmallOneLeft) {
  EXPECT_EQ(run({"import", sample, "--max-states", "100"}).exit_code, 1);
  EXPECT_EQ(ask_sqlite(file, "SELECT status FROM levels WHERE NOT exact"), "over-budget\n");
  EXPECT_THAT(run({"rerate", "--all", "--status", "over-budget"}).out, HasSubstr("1 level rated"));
  EXPECT_EQ(ask_sqlite(file, "SELECT length, exact FROM levels WHERE seq = 8"), "46|1\n");
}

TEST_F(DatabaseCommandTest, RerateTakesOnlyOtherVersionsAndNeverLosesASolution) {
  ASSERT_EQ(run({"import", sample}).exit_code, 0);
  const std::string current = all_records();
  {
    db::Store store(file, db::Access::write, shared_catalog());
    std::vector<RatedLevel> outdated = store.select({.filter = {.length = {.low = 6}}});
    for (RatedLevel& level : outdated) {
      level.rating.version = "old";
      level.rating.difficulty = 99;
      level.rating.factors.reset();
    }
    store.update_ratings(outdated);
  }
  const ProgramResult cut_short = run({"rerate", "--max-states", "100"});
  EXPECT_EQ(cut_short.exit_code, 1);
  EXPECT_THAT(cut_short.out,
              HasSubstr("2 levels rated by version " + Model::standard().version + "; 2 changed band"));
  EXPECT_EQ(ask_sqlite(file, "SELECT length FROM levels WHERE rating_version = 'old'"), "46\n");

  EXPECT_THAT(run({"rerate"}).out, HasSubstr("1 level rated"));
  EXPECT_EQ(all_records(), current);
  EXPECT_THAT(run({"rerate"}).out, HasSubstr("nothing to bring"));
}

TEST_F(DatabaseCommandTest, WhatQueryExportsImportsAsTheSameLevels) {
  ASSERT_EQ(run({"import", sample}).exit_code, 0);
  const std::string rows = "SELECT id, board, difficulty FROM levels";
  for (const std::string format : {"level", "contest"}) {
    ASSERT_EQ(run({"import", "--db", format}, run({"query", "--format", format}).out).exit_code, 0);
    EXPECT_EQ(ask_sqlite(folder.file(format), rows), ask_sqlite(file, rows));
  }
}

TEST_F(DatabaseCommandTest, AMisspeltTagIsNotAnEmptyResult) {
  const ProgramResult result = run({"query", "--tag", "needs-fal"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("needs-fall"));
}

TEST_F(DatabaseCommandTest, StatsPlotsLengthAgainstDifficulty) {
  std::vector<RatedLevel> levels = made_up_levels(0, 100);
  std::erase_if(levels, [](const RatedLevel& level) {
    return level.level.game->name() != "snakebird" || !level.rating.difficulty;
  });
  levels.resize(12);
  for (RatedLevel& level : levels) {
    const bool is_the_hard_one = &level == &levels.back();
    level.rating.answer.length = is_the_hard_one ? 13 : 10;
    level.rating.difficulty = is_the_hard_one ? 20 : 0;
  }
  db::Store(file, db::Access::create, shared_catalog()).insert(levels);
  const std::string text = run({"stats"}).out;
  EXPECT_THAT(text, HasSubstr("snakebird: 12 levels"));
  EXPECT_THAT(text, HasSubstr("easy     20 ┤· · · ░░\n"));
  EXPECT_THAT(text, HasSubstr("beginner  0 ┤▒▒· · ·\n"));
}

TEST(PlayersText, IsStoredMarkedAndPackedWithoutTheNotes) {
  const TempFolder folder;
  folder.write("a.level", "name: A\ntext: First\nnotes: Secret\nS..G\n");
  const ProgramResult result = run_shell(
      "levelsmith import a.level >&2 && levelsmith mark A && levelsmith pack --count 1 --name p --out p.json "
      ">&2 && "
      "levelsmith mark A --text Second >&2 && levelsmith pack --from p --out p.json",
      {.folder = folder.path()});
  ASSERT_EQ(result.exit_code, 0) << result.err;
  EXPECT_THAT(lines_of(result.out).front(), testing::HasSubstr("text: First; notes: Secret"));
  EXPECT_THAT(read_file(folder.file("p.json")),
              testing::AllOf(testing::HasSubstr("Second"), testing::Not(testing::HasSubstr("Secret"))));
}

}  // namespace
}  // namespace levelsmith::test
