// `--level`, and `play --moves`.
#include <nlohmann/json.hpp>

#include "formats/reading.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;

const std::string three_walks = "name: A\nSG\n\nname: B\nS.?.G\n\nname: C\nS..G\n";

nlohmann::json reached_by(const std::string& level, const std::string& moves) {
  return nlohmann::json::parse(
      run_levelsmith({"play", "--moves", moves, "--format", "jsonl"}, {.input = level}).out);
}

TEST(LevelOption, CountsTheBoardsOfEachFile) {
  const TempFolder folder;
  folder.write("in/a.level", three_walks);
  folder.write("in/b.level", "name: D\nSG\n");
  const auto names = [&](const std::string& arguments) {
    return run_shell("levelsmith solve --format jsonl " + arguments +
                         R"( | grep -o '"name":"."' | cut -c9 | tr -d '\n')",
                     {.folder = folder.path()})
        .out;
  };
  EXPECT_EQ(names("in --level 1"), "AD");
  EXPECT_EQ(names("in --level 2.."), "BC");
  EXPECT_EQ(names("in/a.level in/a.level --level 3"), "CC");
  const ProgramResult beyond =
      run_levelsmith({"solve", "in/a.level", "--level", "4"}, {.folder = folder.path()});
  EXPECT_EQ(beyond.exit_code, 2);
  EXPECT_THAT(beyond.out + beyond.err, HasSubstr("there is no level 4; it holds 3 levels"));
}

TEST(LevelOption, ChoosesTheLevelThatIsSaved) {
  const ProgramResult result =
      run_shell("cat >a.level; levelsmith play a.level --level 3 --moves lrrr --save >&2; cat a.level",
                {.input = three_walks});
  EXPECT_EQ(result.out, replaced(three_walks, "S..G", "solution: rrr\nS..G")) << result.err;
}

TEST(PlayMoves, PassesOverWhatIsRefusedAndStopsAtTheEnd) {
  const nlohmann::json pushed = reached_by("#######\n#@$  .#\n#######\n", "ulr");
  EXPECT_EQ(pushed["outcome"], "playing");
  EXPECT_EQ(pushed["moves"], 1);
  EXPECT_EQ(pushed["board"][1], "# @$ .#");
  EXPECT_EQ(pushed["objects"][1][3].dump(), R"(["box","floor"])");
  EXPECT_EQ(reached_by(bridge, "")["moves"], 0);
  EXPECT_EQ(reached_by(bridge, "Rrrrrll")["outcome"], "won");
  EXPECT_EQ(reached_by(bridge, "Rrrrrll")["moves"], 4);
  EXPECT_EQ(reached_by("R..X\n#|##\n", "rr")["outcome"], "lost");
  EXPECT_THAT(run_levelsmith({"play", "--moves", "rq"}, {.input = bridge}).err, HasSubstr("at character 2"));
}

}  // namespace
}  // namespace levelsmith::test
