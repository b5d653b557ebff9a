#include "formats/reading.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

ProgramResult convert(const std::string& input, std::vector<std::string> options) {
  options.insert(options.begin(), {"convert", "--to"});
  return run_levelsmith(std::move(options), {.input = input});
}

TEST(Convert, TakesALinkAsItsArgument) {
  const ProgramResult result =
      run_levelsmith({"convert", bridge_link + "#replay=nmGTi8PB&*0r", "--to", "level"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.out, "game: snakebird-classic\nsolution: Rrrrr\n" + bridge);
}

TEST(Convert, WritesASolutionOnlyIfGivenOrAsked) {
  const std::string with_replay = bridge_link + "#replay=nmGTi8PB&*0r\n";
  EXPECT_EQ(convert(bridge, {"snakefall"}).out, bridge_link + '\n');
  EXPECT_EQ(convert(bridge, {"snakefall", "--solution"}).out, with_replay);
  EXPECT_EQ(convert("solution: rrrr\n" + bridge, {"snakefall"}).out, with_replay);
  EXPECT_EQ(convert(with_replay, {"snakefall", "--no-solution"}).out, bridge_link + '\n');
}

TEST(Convert, ALinkWithoutAnExitSurvivesADatabase) {
  const std::string link = replaced(bridge_link, "*704", "*80") + '\n';
  EXPECT_EQ(
      run_shell(
          "levelsmith import >&2 && levelsmith query --format level | levelsmith convert --to snakefall",
          {.input = link})
          .out,
      link);
}

TEST(Convert, ContestSamplesComeBackAsTheyWere) {
  for (const char* name : {"laser-maze-sample.in", "snakebird-sample.in"}) {
    const std::string sample = replaced(read_file(source_path("tests/fixtures") / name), "\r", "");
    const std::string levels = convert(sample, {"level"}).out;
    EXPECT_EQ(lines_of(convert(levels, {"contest"}).out), lines_of(sample));
  }
}

TEST(Convert, RefusesWhatTheFormatCannotHoldAndGoesOn) {
  const ProgramResult blocks = convert("R0X\n###\n\n" + bridge + '\n' + maze, {"contest"});
  EXPECT_EQ(blocks.exit_code, 1);
  EXPECT_EQ(blocks.out, "1\n3 6\n" + bridge);
  EXPECT_THAT(blocks.err,
              AllOf(HasSubstr("has blocks"), HasSubstr("holds one game"), HasSubstr("[cannot-convert]")));

  const ProgramResult laser = convert(maze, {"snakefall"});
  EXPECT_EQ(laser.exit_code, 1);
  EXPECT_EQ(laser.out, "");
}

TEST(Convert, RefusesALevelWithALineThatItCannotRead) {
  const ProgramResult result = convert("par: few\n" + bridge, {"level"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_EQ(result.out, "");
}

TEST(Convert, SaysWhichDetailsAreLostAndStrictRefuses) {
  const std::string named = "name: Bridge\npar: 4\n" + bridge;
  const ProgramResult lenient = convert(named, {"snakefall"});
  EXPECT_EQ(lenient.exit_code, 0);
  EXPECT_THAT(lenient.err, HasSubstr("no place for the level's name, par [details-lost]"));
  const ProgramResult strict = convert(named, {"snakefall", "--strict"});
  EXPECT_EQ(strict.exit_code, 1);
  EXPECT_EQ(strict.out, "");
}

TEST(Convert, WaterBecomesSpikesWithAWarning) {
  const std::string pond = "R..X\n#~##\n";
  EXPECT_EQ(convert(pond, {"level", "--strict"}).out, "game: snakebird-classic\n" + pond);
  for (const char* format : {"snakefall", "contest"}) {
    const ProgramResult result = convert(pond, {format});
    EXPECT_EQ(board_in(result.out), "R..X\n#|##\n");
    EXPECT_THAT(result.err, HasSubstr("'|' in place of '~', which may change the answer [rules-differ]"));
  }
}

TEST(Convert, NotesSurviveEveryCommandThatWritesALevel) {
  const std::string level = "notes: Keep me\n" + bridge;
  for (const char* command :
       {"convert --to level --strict", "polish", "tweak - --goal harder --format level"}) {
    EXPECT_THAT(run_shell(std::string("levelsmith ") + command, {.input = level}).out,
                HasSubstr("notes: Keep me\n"));
  }
}

TEST(Convert, WarnsOnlyWhenPushingChangesTheAnswer) {
  const ProgramResult result =
      convert(read_file(source_path("tests/fixtures/snakebird-sample.in")), {"snakefall"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.err, HasSubstr("changes the answer from 46 moves to 44 moves [rules-differ]"));
  EXPECT_EQ(convert("R.X.G\n#####\n", {"snakefall"}).err, "");
}

}  // namespace
}  // namespace levelsmith::test
