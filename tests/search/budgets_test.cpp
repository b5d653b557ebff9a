#include <gtest/gtest.h>

#include "engine/search/solver.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

TEST(Budgets, AFewStatesAreLittleWorkAmongManyBoxes) {
  const Level level = parse_level(read_file(source_path("tests/fixtures/budgets/many-boxes.xsb")));
  const Answer answer = Solver().solve(*level.game, level.board, {.max_states = 100});
  EXPECT_EQ(answer.status, Status::over_budget);
  EXPECT_LT(answer.reached.memory_bytes, 16U << 20);
}

TEST(Budgets, TheWholeProgramKeepsWithinItsMemory) {
  for (const char* command : {"explain", "rate", "validate"}) {
    const ProgramResult result = run_levelsmith(
        {command, "--max-memory", "100M", source_path("tests/fixtures/budgets/open-room.xsb")});
    EXPECT_LE(result.exit_code, 1) << command;
    EXPECT_GT(result.peak_bytes, 50U << 20) << command;
    EXPECT_LE(result.peak_bytes, 100U << 20) << command;
  }
}

}  // namespace
}  // namespace levelsmith::test
