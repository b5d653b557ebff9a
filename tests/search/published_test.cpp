#include <gtest/gtest.h>

#include <sstream>

#include "engine/search/solver.hpp"
#include "oracle/oracle.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

/// Levels of more states are left to tools/benchmarks/published.
constexpr std::uint64_t quick_states = 100'000;

void expect_published_lengths(const std::string& folder, int least_solved) {
  const Game& game = *find_game("snakebird-classic");
  Solver solver;
  int solved = 0;
  for (const std::string& line : lines_of(read_file(corpus_path(folder + "/expected.tsv")))) {
    std::string file;
    int length = 0;
    if (!(std::istringstream(line) >> file >> length)) continue;
    SCOPED_TRACE(file);
    const Board board = parse_level(read_file(corpus_path(folder) / file), &game).board;
    const Answer answer = solver.solve(game, board, {.max_states = quick_states});
    EXPECT_LE(answer.reached.lower_bound, length);
    if (answer.status == Status::over_budget) continue;
    ++solved;
    EXPECT_EQ(answer.length, length);
    EXPECT_TRUE(oracle::wins(game, board, answer.moves));
  }
  EXPECT_GE(solved, least_solved);
}

TEST(Published, CommercialLevelsHaveTheirLengths) {
  SKIP_WITHOUT_CORPUS();
  expect_published_lengths("classic", 20);
  expect_published_lengths("snakebirdsolver", 50);
}

// Finding these moves takes billions of states, so only the replay is a test.
TEST(Published, Star6IsWonInOneMoveFewerThanPublished) {
  SKIP_WITHOUT_CORPUS();
  const Level level = parse_level(
      "solution: Bulll Guru Rurrruu Bullldr Gl Brrr Rr Brrrul Rruu Bu Gu Bl Gu Buul Rl Blullldrrr Grru Ru Gr "
      "Ru Br Rr Gr Rruur Gu Ru Gu Rr Gl Rruuluu Bu Gl Rlll Bur Gluul Rluuru\n" +
      read_file(corpus_path("classic/levelstar6.level")));
  const Moves moves = level.given_solution.value_or(Moves{});
  EXPECT_EQ(moves.size(), 89U);
  EXPECT_TRUE(oracle::wins(*level.game, level.board, moves));
}

TEST(Published, TheHackerCupInputGivesItsOutput) {
  SKIP_WITHOUT_CORPUS();
  std::string expected = read_file(corpus_path("laser-maze/hackercup-2015.out"));
  std::erase(expected, '\r');
  EXPECT_EQ(lines_of(run_levelsmith({"solve", corpus_path("laser-maze/hackercup-2015.in")}).out),
            lines_of(expected));
}

}  // namespace
}  // namespace levelsmith::test
