#include <map>

#include "engine/game/notation.hpp"
#include "generate/generating.hpp"
#include "oracle/oracle.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;

TEST_F(Generate, StoresTheSameTrueLevelsOnAnyThreads) {
  for (const Game* game : all_games()) {
    for (const std::string method : {"mutate", "random"}) {
      const std::string options = "--game " + std::string(game->name()) + " --method " + method +
                                  " --size 6x7 --length 12..20 --count 10";
      const Levels levels = generate(options + " --threads 1 --db one.db");
      ASSERT_EQ(levels.size(), 10U);
      EXPECT_EQ(generate(options + " --threads 4 --db four.db"), levels);
      for (const auto& record : levels) {
        const Board board = level_of(record).board;
        EXPECT_EQ(board.size, (Size{6, 7}));
        EXPECT_THAT(record["length"].get<int>(), AllOf(Ge(12), Le(20)));
        EXPECT_EQ(oracle::shortest(*game, board), record["length"].get<int>());
        const Moves moves = game->notation().read_moves(board, record["solution"].get<std::string>()).moves;
        EXPECT_TRUE(oracle::wins(*game, board, moves));
      }
    }
  }
}

TEST_F(Generate, MeetsAQuotaInOneRun) {
  std::map<std::string, int> counts;
  for (const auto& level : generate("--game laser-maze --band beginner:4,easy:3,medium:3,hard:2,expert:1")) {
    ++counts[level["band"]];
  }
  EXPECT_EQ(counts, (std::map<std::string, int>{
                        {"beginner", 4}, {"easy", 3}, {"medium", 3}, {"hard", 2}, {"expert", 1}}));
}

TEST_F(Generate, SteersTowardTagsBranchingAndPieces) {
  const Levels levels = generate(
      "--game snakebird-classic --size 6x7 --count 3 --tag needs-push --branching 1.8..2.4 --difficulty "
      "20..50 --birds 1 "
      "--bird-length 3 --blocks 1 --fruit 1 --portals 0");
  ASSERT_EQ(levels.size(), 3U);
  for (const auto& record : levels) {
    EXPECT_THAT(record["tags"].get<std::vector<std::string>>(), Contains("needs-push"));
    EXPECT_THAT(record["branching"].get<double>(), AllOf(Ge(1.8), Le(2.4)));
    EXPECT_THAT(record["difficulty"].get<double>(), AllOf(Ge(20), Le(50)));
    const Board board = level_of(record).board;
    EXPECT_EQ(board.pieces.size(), 3U);
    EXPECT_EQ(board.pieces.front().cells.size(), 3U);
  }
}

TEST_F(Generate, AnObjectiveSpendsTheBudgetAndMutationFindsMore) {
  const std::string options = "--game laser-maze --objective length --count 2 --candidates 200000";
  const Levels mutated = generate(options);
  const Levels drawn = generate(options + " --method random --db random.db");
  ASSERT_EQ(mutated.size(), 2U);
  ASSERT_EQ(drawn.size(), 2U);
  EXPECT_GE(mutated[0]["length"], mutated[1]["length"]);
  EXPECT_GT(mutated[1]["length"].get<int>(), drawn[0]["length"].get<int>() + 15);
  EXPECT_THAT(shell("levelsmith generate " + options).err, HasSubstr("200,000 candidates"));
}

TEST_F(Generate, RefusesWhatCannotBeMet) {
  for (const char* options :
       {"--game laser-maze --size 3x3 --length 40..", "--game laser-maze --birds 2",
        "--game snakebird --blocks 1", "--game snakebird --size 3x3 --fruit 9",
        "--game snakebird --tag needs-portal", "--game snakebird --band hard --difficulty ..30",
        "--game snakebird --band easy:2 --count 3"}) {
    const ProgramResult result = shell(std::string("levelsmith generate ") + options);
    EXPECT_EQ(result.exit_code, 2) << options;
    EXPECT_FALSE(std::filesystem::exists(folder.file("levels.db"))) << options;
  }
}

TEST_F(Generate, ReportsAShortfall) {
  const ProgramResult result =
      shell("levelsmith generate --game laser-maze --size 3x3 --band expert --candidates 5000");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.err, HasSubstr("Kept 0 levels"));
  EXPECT_THAT(result.err, HasSubstr("Rejected: "));
}

}  // namespace
}  // namespace levelsmith::test
