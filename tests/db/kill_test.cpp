// LEVELSMITH_KILLS sets the number of kills for each kind of run, and --gtest_random_seed their moments.
#include <csignal>
#include <cstdlib>

#include "db/generating.hpp"
#include "engine/core/random.hpp"

namespace levelsmith::test {
namespace {

struct KilledJob {
  std::string name;
  Words options;
  /// The start of the last option's value, which ends in the amount of work.
  std::string amount_prefix;
  int least_amount = 0;
  /// With an objective, better levels displace committed ones.
  bool only_adds = true;
};

void PrintTo(const KilledJob& job, std::ostream* out) {
  *out << job.name;
}

class KillTest : public DatabaseTest, public testing::WithParamInterface<KilledJob> {
 protected:
  /// Finds a job that outlasts a few commits on this machine, and runs it unbroken.
  void SetUp() override {
    for (int amount = GetParam().least_amount; duration < std::chrono::milliseconds(600); amount *= 2) {
      const TempFolder scratch;
      job = Words{"generate"} + GetParam().options + Words{GetParam().amount_prefix + std::to_string(amount)};
      const auto start = std::chrono::steady_clock::now();
      ASSERT_EQ(run_levelsmith(job + Words{"--db", scratch.file("a.db")}).exit_code, 0);
      duration =
          std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
      unbroken = records_of(scratch.file("a.db"));
    }
  }

  /// It looks at a copy, so that the next process meets the files just as the kill left them.
  void expect_nothing_lost(const std::string& printed) {
    const TempFolder copy;
    std::filesystem::copy(folder.path(), copy.path());
    const std::string copied = copy.file("levels.db");
    EXPECT_EQ(ask_sqlite(copied, "PRAGMA integrity_check; PRAGMA foreign_key_check"), "ok\n");
    const std::string records = levels_so_far(copied) > 0 ? records_of(copied) : "";
    if (GetParam().only_adds) {
      EXPECT_TRUE(records.starts_with(committed + printed)) << "a committed level is lost";
      EXPECT_TRUE(unbroken.starts_with(records)) << "the levels are not those of the unbroken run";
    } else {
      EXPECT_TRUE(committed.empty() || !records.empty()) << "the best levels are lost";
    }
    committed = records;
  }

  void finish_and_start_anew() {
    const Words resume = committed.empty() ? job + Words{"--resume"} : Words{"generate", "--resume"};
    EXPECT_EQ(run_levelsmith(resume + Words{"--db", file}).exit_code, 0);
    EXPECT_TRUE(records_of(file) == unbroken) << "the resumed run differs from the unbroken one";
    std::filesystem::remove(file);
    committed.clear();
  }

  Words job;
  std::chrono::milliseconds duration{};
  std::string unbroken;
  std::string committed;
};

TEST_P(KillTest, LosesNoCommitAndResumesToTheUnbrokenRun) {
  const char* setting = std::getenv("LEVELSMITH_KILLS");
  const int wanted = setting != nullptr ? std::stoi(setting) : 2;
  Random random(GTEST_FLAG_GET(random_seed));
  int after_a_commit = 0;
  for (int kills = 0; (kills < wanted || after_a_commit == 0) && !HasFailure();) {
    const std::string threads = std::to_string(1 + random.below(3));
    Process generator =
        start_levelsmith(job + Words{"--resume", "--format", "jsonl", "--threads", threads, "--db", file});
    // Some kills come while the file is being made, or its log recovered.
    const auto span = random.below(5) == 0 ? std::chrono::milliseconds(30) : duration;
    std::this_thread::sleep_for(span * random.below(1000) / 1000);
    generator.signal(SIGKILL);
    const ProgramResult result = generator.wait();
    if (result.exit_code == 128 + SIGKILL) {
      // A run that was already finished prints its old levels.
      expect_nothing_lost(committed == unbroken ? "" : result.out);
      ++kills;
      after_a_commit += committed.empty() ? 0 : 1;
    } else {
      EXPECT_EQ(result.exit_code, 0) << result.err;
      finish_and_start_anew();
    }
  }
  finish_and_start_anew();
  RecordProperty("kills_after_a_commit", after_a_commit);
}

INSTANTIATE_TEST_SUITE_P(
    Runs, KillTest,
    testing::Values(
        KilledJob{
            "snakebird", {"--game", "snakebird", "--size", "6x6", "--length", "10..", "--count"}, "", 50},
        KilledJob{"quota", {"--game", "laser-maze", "--shard", "2/2", "--band"}, "beginner:20,easy:", 100},
        KilledJob{"objective",
                  {"--game", "laser-maze", "--objective", "length", "--count", "4", "--candidates"},
                  "",
                  800'000,
                  false}),
    testing::PrintToStringParamName());

}  // namespace
}  // namespace levelsmith::test
