#include <fmt/core.h>

#include <csignal>

#include "cli/terminal/terminal.hpp"
#include "db/generating.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;

class RunTest : public DatabaseTest {
 protected:
  static Words mazes(int count, const std::string& database) {
    return {"generate", "--game", "laser-maze", "--count", std::to_string(count), "--db", database};
  }

  [[nodiscard]] Words endless(const std::string& seed = "1") const {
    return mazes(100'000'000, file) + Words{"--seed", seed, "--threads", "1"};
  }

  [[nodiscard]] std::string unbroken_records(int count) const {
    EXPECT_EQ(run_levelsmith(mazes(count, folder.file("unbroken.db"))).exit_code, 0);
    return records_of(folder.file("unbroken.db"));
  }
};

TEST_F(RunTest, AnInterruptCommitsAndPrintsTheSummary) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const std::uint64_t before = levels_so_far(file);
    Process generator = start_levelsmith(endless() + Words{"--format", "jsonl"});
    ASSERT_TRUE(grows_past(file, before));
    generator.signal(signal);
    const ProgramResult result = generator.wait();
    const std::uint64_t after = levels_so_far(file);
    EXPECT_EQ(result.exit_code, 130);
    EXPECT_THAT(result.err, HasSubstr("Kept " + count_text(after, "level")));
    EXPECT_THAT(result.err, HasSubstr("--resume"));
    EXPECT_EQ(lines_of(result.out).size(), after - before);
  }
}

TEST_F(RunTest, AFinishedCommandSaysWhatItDid) {
  ASSERT_EQ(run_levelsmith(mazes(5, file)).exit_code, 0);
  const std::string before = ask_sqlite(file, ".dump");
  for (const Words& again : {mazes(5, file), Words{"generate", "--resume", "--db", file}}) {
    const ProgramResult result = run_levelsmith(again + Words{"--format", "jsonl"});
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_THAT(result.err, testing::AllOf(HasSubstr("already finished"), HasSubstr("Kept 5 levels")));
    EXPECT_EQ(result.out, records_of(file));
  }
  EXPECT_EQ(ask_sqlite(file, ".dump"), before);
}

TEST_F(RunTest, ResumingNothingMakesNoDatabase) {
  EXPECT_EQ(run_levelsmith({"generate", "--resume", "--db", file}).exit_code, 2);
  EXPECT_FALSE(std::filesystem::exists(file));
}

TEST_F(RunTest, AFullDiskKeepsEarlierCommitsAndTheRunResumes) {
  ASSERT_EQ(run_levelsmith({"import", "--db", file}, {.input = ">R..X\n#####\n"}).exit_code, 0);
  const std::string imported = records_of(file);
  const ProgramResult result =
      run_shell("ulimit -f 100; levelsmith generate --game laser-maze --count 200 --db " + file);
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.err, HasSubstr("disk is full"));
  EXPECT_EQ(run_levelsmith({"generate", "--resume", "--db", file}).exit_code, 0);
  EXPECT_TRUE(records_of(file) == imported + unbroken_records(200));
}

TEST_F(RunTest, AGeneratorThatAClosedPipeStopsSaysSo) {
  const ProgramResult result = run_shell(
      "levelsmith generate --game laser-maze --count 100000000 --format jsonl --db " + file + " | head -1");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.err, testing::HasSubstr("stopped short"));
  ASSERT_EQ(lines_of(result.out).size(), 1);
  EXPECT_TRUE(records_of(file).starts_with(result.out));
}

TEST_F(RunTest, TwoGeneratorsAndAReaderShareAFile) {
  Process first = start_levelsmith(endless("1"));
  Process second = start_levelsmith(endless("2"));
  ASSERT_TRUE(grows_past(file, 0));
  std::string seen;
  for (int looks = 0; looks < 3 || ask_sqlite(file, "SELECT count(DISTINCT run) FROM levels") != "2\n";
       ++looks) {
    ASSERT_LT(looks, 100);
    const std::string records = records_of(file);
    EXPECT_TRUE(records.starts_with(seen));
    seen = records;
    ASSERT_TRUE(grows_past(file, lines_of(seen).size()));
  }
  first.signal(SIGTERM);
  second.signal(SIGTERM);
  const std::vector<ProgramResult> results{first.wait(), second.wait()};
  for (int seed = 1; seed <= 2; ++seed) {
    const std::string own = ask_sqlite(file, fmt::format("SELECT count(*) FROM levels JOIN runs ON run = "
                                                         "runs.id WHERE json_extract(recipe, '$.seed') = {}",
                                                         seed));
    EXPECT_EQ(results[seed - 1].exit_code, 130);
    EXPECT_THAT(results[seed - 1].err, HasSubstr("Kept " + count_text(std::stoull(own), "level")));
  }
  EXPECT_EQ(ask_sqlite(file, "PRAGMA integrity_check"), "ok\n");
}

/// One seed with two counts makes two runs that race for the same levels.
TEST_F(RunTest, RacingGeneratorsEachStoreTheirCount) {
  Process first = start_levelsmith(mazes(100, file));
  Process second = start_levelsmith(mazes(101, file));
  EXPECT_EQ(first.wait().exit_code, 0);
  EXPECT_EQ(second.wait().exit_code, 0);
  EXPECT_EQ(ask_sqlite(file, "SELECT count(*) FROM levels GROUP BY run ORDER BY 1"), "100\n101\n");
}

TEST_F(RunTest, ShardsAreDisjointAndRepeatableAndMergeOnce) {
  Words merge{"merge", "--db", file};
  for (const std::string shard : {"1", "2", "3"}) {
    merge.push_back(folder.file(shard));
    const Words share{"--shard", shard + "/3"};
    ASSERT_EQ(run_levelsmith(mazes(20, merge.back()) + share + Words{"--threads", "1"}).exit_code, 0);
    EXPECT_EQ(levels_so_far(merge.back()), shard == "3" ? 6 : 7);
    const Words again = mazes(20, "again.db") + share + Words{"--threads", "4", "--format", "jsonl"};
    EXPECT_EQ(run_levelsmith(again).out, records_of(merge.back()));
  }
  ASSERT_EQ(run_levelsmith(merge).exit_code, 0);
  EXPECT_EQ(ask_sqlite(file, "SELECT count(*), count(DISTINCT run) FROM levels"), "20|3\n");
  const std::string merged = ask_sqlite(file, ".dump");
  EXPECT_EQ(run_levelsmith(merge).exit_code, 0);
  EXPECT_EQ(ask_sqlite(file, ".dump"), merged);
}

}  // namespace
}  // namespace levelsmith::test
