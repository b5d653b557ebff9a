#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string sample(const std::string& name) {
  return source_path("tests/fixtures/" + name);
}

TEST(Solve, PrintsTheContestsOutput) {
  for (const std::string game : {"laser-maze", "snakebird"}) {
    const ProgramResult result = run_levelsmith({"solve", sample(game + "-sample.in")});
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_EQ(lines_of(result.out), lines_of(read_file(sample(game + "-sample.out"))));
  }
}

TEST(Solve, TheSampleHasItsCounts) {
  std::vector<std::array<long, 5>> counts;
  for (const std::string& line :
       lines_of(run_levelsmith({"rate", "--format", "jsonl", sample("snakebird-sample.in")}).out)) {
    const auto level = nlohmann::json::parse(line);
    const long states = level["states"];
    counts.push_back({level["length"].is_null() ? -1 : level["length"].get<long>(), states,
                      std::lround(level["branching"].get<double>() * static_cast<double>(states)),
                      level["optimal_solutions"], level["dead_states"]});
  }
  const std::vector<std::array<long, 5>> expected{
      {3, 7, 11, 1, 0},    {-1, 2, 1, 0, 2}, {6, 13, 28, 1, 0}, {-1, 22, 40, 0, 22},
      {6, 79, 118, 1, 11}, {2, 2, 2, 1, 0},  {-1, 2, 1, 0, 2},  {46, 36968, 141876, 330, 6118}};
  EXPECT_EQ(counts, expected);
}

TEST(Solve, OutOfBudgetIsNeverUnsolvable) {
  const ProgramResult result = run_levelsmith({"solve", "--max-states", "50", sample("corridor.level")});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.out, HasSubstr("over-budget"));
  EXPECT_THAT(result.out, HasSubstr("at least"));
  EXPECT_THAT(result.out, Not(HasSubstr("unsolvable")));
}

TEST(Solve, WalksAWindingMazeOfTheLargestSize) {
  constexpr int side = 1000;
  std::string maze = "1\n999 1000\n";
  for (int row = 0; row < side - 1; ++row) {
    std::string line(side, row % 2 == 0 ? '.' : '#');
    if (row % 2 == 1) line[row % 4 == 1 ? side - 1 : 0] = '.';
    if (row == 0) line.front() = 'S';
    if (row == side - 2) line.front() = 'G';
    maze += line + '\n';
  }
  // 500 rows of 999 moves, and two moves between each pair.
  EXPECT_EQ(run_levelsmith({"solve"}, {.input = maze}).out, "Case #1: 500498\n");
}

TEST(Bench, HasOneSignatureOnAnyThreads) {
  for (const char* threads : {"1", "3"}) {
    EXPECT_THAT(run_levelsmith({"bench", "--threads", threads}).out,
                HasSubstr("Signature: 6,576,447 states"));
  }
}

TEST(Solve, WaterHoldsNoBlock) {
  for (const char* level :
       {"6b5EbbGadaianbcKFBamSahL", "AllowPushableLoss\nLevel: void\n>R00   E\nwwww   w\n    ~~~\n"}) {
    EXPECT_THAT(run_levelsmith({"solve"}, {.input = level}).out, HasSubstr("unsolvable"));
  }
  EXPECT_THAT(run_levelsmith({"solve"}, {.input = "Level: spikes\n>R00   E\nwwww   w\n    %%%\n"}).out,
              HasSubstr("6 moves"));
}

TEST(Solve, ALevelHasOneSolutionInEveryCommandAndAtAnyBudget) {
  const auto solutions = [](const std::string& command, const std::string& states,
                            const std::string& levels) {
    std::vector<std::string> found;
    for (const std::string& line : lines_of(
             run_levelsmith({command, "--format", "jsonl", "--max-states", states}, {.input = levels}).out)) {
      found.push_back(nlohmann::json::parse(line)["solution"].dump());
    }
    return found;
  };
  for (const char* states : {"10", "1000"}) {
    EXPECT_THAT(solutions("solve", states, "G..\n.S.\n...\n"), testing::ElementsAre("\"ul\""));
  }
  // The second is large enough for the search in layers.
  for (const std::string& levels : {read_file(source_path("tests/pins/inputs/laser-maze.level")),
                                    std::string("game: "
                                                "snakebird-classic\n..........\n..........\n.X........\n....."
                                                ".#...\n..0.......\n>R.>G.B<..\n####.####.\n"),
                                    read_file(source_path("tests/pins/inputs/snakebird.level"))}) {
    const auto solved = solutions("solve", "2000000", levels);
    EXPECT_THAT(solved, testing::Contains(Not("null")));
    EXPECT_EQ(solutions("rate", "2000000", levels), solved);
  }
}

}  // namespace
}  // namespace levelsmith::test
