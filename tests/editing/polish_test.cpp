#include "editing/editing.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;

ProgramResult polish(const std::string& input, std::vector<std::string> options = {}) {
  options.insert(options.begin(), "polish");
  return run_levelsmith(std::move(options), {.input = input});
}

TEST(Polish, WritesTheLevelAndShowsTheDifferenceApart) {
  const ProgramResult result = polish("name: Hall\nauthor: Me\npar: 3\nsolution: rrr\nS..G\n####\n#>.#\n");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.out,
            "game: laser-maze\nname: Hall\nauthor: Me\npar: 3\nsolution: rrr\nS..G\n####\n####\n");
  EXPECT_THAT(result.err, HasSubstr("<stdin>:1 (Hall): removed turret (1 cell), sealed floor (1 cell)\n"));
  EXPECT_THAT(result.err, testing::ContainsRegex(" #\\[> \\.\\]# +# # # #\n"));
}

TEST(Polish, KeepsThePlayAndLeavesNothingForValidateOrASecondPass) {
  for (const char* game : {"laser-maze", "snakebird", "snakebird-classic"}) {
    const std::string board = std::string(game) == "laser-maze"
                                  ? "S....#v\n.....##\n.>v..#.\n.^<..#.\n....G#^\n"
                                  : "|....#.\n.......\n.......\n.......\n"
                                    "v......\n>>B|..X\n#######\n";
    const std::string level = "game: " + std::string(game) + '\n' + board;
    const Record before = records_of({"rate"}, level).at(0);
    const Record after = records_of({"polish"}, level).at(0);
    EXPECT_FALSE(after["changes"].empty()) << game;
    EXPECT_EQ(after["before"]["id"], before["id"]);
    for (const char* field : {"length", "states", "branching", "optimal_solutions", "dead_states"}) {
      EXPECT_EQ(after[field], before[field]) << game << ' ' << field;
    }
    const std::string polished = polish(level).out;
    EXPECT_EQ(run_levelsmith({"validate", "--strict"}, {.input = polished}).exit_code, 0);
    EXPECT_THAT(polish(polished).err, HasSubstr("nothing to remove"));
  }
}

TEST(Polish, TakesAPaddingBirdsMovesOutOfTheSolutionAndPar) {
  const ProgramResult result = polish("par: 5\nsolution: Rrrr Gll\n.......\n>R..X.G\n#######\n");
  EXPECT_THAT(result.err, HasSubstr("removed bird"));
  EXPECT_THAT(result.out, testing::AllOf(HasSubstr("par: 3\n"), HasSubstr("solution: ")));
  EXPECT_EQ(run_levelsmith({"validate", "--strict"}, {.input = result.out}).exit_code, 0);
}

TEST(Polish, KeepsWhatARequirementNeeds) {
  const auto tags_after = [](const std::string& level) {
    return records_of({"polish"}, level).at(0)["tags"];
  };
  const std::string board = ".....@v\n.#.|R<<\n@####..\n...X|##\n####.##\n####.##\n";
  EXPECT_THAT(records_of({"rate"}, board).at(0)["tags"], testing::Contains("fruit-order"));
  EXPECT_THAT(tags_after(board), testing::Not(testing::Contains("fruit-order")));
  EXPECT_THAT(tags_after("requires: fruit-order\n" + board), testing::Contains("fruit-order"));
}

TEST(Polish, LeavesLockedCellsAlone) {
  EXPECT_THAT(polish("S.G#^#v\n", {"--lock", "1,5"}).out, HasSubstr("S.G#^##\n"));
}

TEST(Polish, PassesOnWhatItCannotPolish) {
  const ProgramResult result = polish("S#G^\n\nS.G#^\n\nS..........G\n", {"--max-states", "9"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(result.out,
            "game: laser-maze\nS#G^\n\ngame: laser-maze\nS.G##\n\ngame: laser-maze\nS..........G\n");
  EXPECT_THAT(result.err, testing::AllOf(HasSubstr(":1: left as it is: it cannot be won"),
                                         HasSubstr(":5: left as it is: it is over budget")));
}

TEST(Polish, NamesABadLevelAndGoesOn) {
  const ProgramResult result = polish("S.q.G\n\nS.G\n");
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("<stdin>:1:3: error"));
  EXPECT_EQ(result.out, "game: laser-maze\nS.G\n");
}

}  // namespace
}  // namespace levelsmith::test
