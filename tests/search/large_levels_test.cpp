#include <gtest/gtest.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "engine/search/solver.hpp"
#include "oracle/oracle.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

/// The last contest sample, searched as if it were large.
class LargeLevel : public testing::Test {
 protected:
  [[nodiscard]] Answer solve(const Budget& budget, int threads = 2) const {
    const tbb::global_control control(tbb::global_control::max_allowed_parallelism, threads);
    return tbb::task_arena(threads).execute(
        [&] { return Solver(20).solve(*level.game, level.board, budget); });
  }

  Level level = read_entries(read_file(source_path("tests/fixtures/snakebird-sample.in"))).back().level;
};

TEST_F(LargeLevel, HasOneSolutionOnAnyThreads) {
  for (const auto& [game, length] : {std::pair{"snakebird", 46}, {"snakebird-classic", 44}}) {
    level.game = find_game(game);
    const Answer alone = solve({}, 1);
    EXPECT_EQ(alone.length, length);
    EXPECT_TRUE(oracle::wins(*level.game, level.board, alone.moves));
    for (const int threads : {2, 5}) {
      const Answer shared = solve({}, threads);
      EXPECT_EQ(shared.moves, alone.moves);
      EXPECT_EQ(shared.reached.states, alone.reached.states);
    }
  }
}

TEST_F(LargeLevel, SpillsWhatDoesNotFitAndLeavesNoFile) {
  const TempFolder folder;
  constexpr std::uint64_t little = 1 << 20;
  EXPECT_EQ(solve({.max_memory = little / 4}).status, Status::over_budget);
  const Answer spilled = solve({.max_memory = little, .spill_folder = folder.path()});
  EXPECT_EQ(spilled.moves, solve({}).moves);
  EXPECT_GT(spilled.reached.disk_bytes, 0U);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(LargeLevel, ProvesHigherBoundsWithMoreStates) {
  int last_bound = 0;
  for (const std::uint64_t states : {100, 1000, 5000}) {
    const Answer answer = solve({.max_states = states});
    EXPECT_EQ(answer.status, Status::over_budget);
    EXPECT_GT(answer.reached.lower_bound, last_bound);
    last_bound = answer.reached.lower_bound;
  }
  EXPECT_LE(last_bound, 46);
}

TEST_F(LargeLevel, StopsWhenAskedWithTheBoundSoFar) {
  std::atomic<bool> stop = false;
  const Answer answer = solve({.stop = &stop, .on_progress = [&](const SearchProgress& reached) {
                                 stop = reached.lower_bound >= 30;
                               }});
  EXPECT_EQ(answer.status, Status::over_budget);
  EXPECT_EQ(answer.reached.lower_bound, 30);
}

}  // namespace
}  // namespace levelsmith::test
