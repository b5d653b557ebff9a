#include <nlohmann/json.hpp>

#include "formats/reading.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

ProgramResult validate(const std::string& input, std::vector<std::string> options = {}) {
  options.insert(options.begin(), "validate");
  return run_levelsmith(std::move(options), {.input = input});
}

const std::string typo = "name: <a> & \"b\"\nS.%.G\n";

TEST(Validate, ReportsAFolderInOrderAndCountsWhatItSkips) {
  const TempFolder folder;
  folder.write("levels/b/maze.txt", "S.q.G\n");
  folder.write("levels/a.level", "Bridge\n" + bridge);
  folder.write("levels/c.level", "......\nX.@.G<\n######\n");
  folder.write("levels/README.md", "# My levels\n\nHave fun.\n");
  folder.write("levels/.git/config", "S.G\n");
  const ProgramResult result = run_levelsmith({"validate", "levels"}, {.folder = folder.path()});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(result.out, R"(ok   levels/a.level:1 (Bridge): solvable in 4 moves
levels/b/maze.txt:1:3: error: 'q' is not a tile of laser-maze [unknown-tile]
    S.q.G
      ^
FAIL levels/b/maze.txt:1: invalid
levels/c.level:1:1: warning: this is the same puzzle as levels/a.level:1, mirrored, turned or recoloured [duplicate]
    ......
    ^
ok   levels/c.level:1: solvable in 4 moves
3 levels: 2 passed, 1 failed; 1 error, 1 warning; skipped 1 file without levels
)");
}

TEST(Validate, ATurnedMazeIsADuplicateAndAMirroredOneIsNot) {
  const std::string first = "S..G\n....\n.^..\n\n";
  EXPECT_THAT(validate(first + "..S\n>..\n...\n..G\n").out, HasSubstr("[duplicate]"));
  EXPECT_THAT(validate(first + "G..S\n....\n..^.\n").out, Not(HasSubstr("[duplicate]")));
}

TEST(Validate, ExitCodes) {
  EXPECT_EQ(validate(bridge).exit_code, 0);
  EXPECT_EQ(validate("par: 5\n" + bridge).exit_code, 0);
  EXPECT_EQ(validate("par: 5\n" + bridge, {"--strict"}).exit_code, 1);
  EXPECT_EQ(validate(typo).exit_code, 1);
  EXPECT_EQ(validate("").exit_code, 1);
  EXPECT_EQ(validate(bridge, {"--max-states", "1"}).exit_code, 1);
  const ProgramResult missing = validate(bridge, {"absent.level", "-"});
  EXPECT_EQ(missing.exit_code, 2);
  EXPECT_THAT(missing.out, AllOf(HasSubstr("[unreadable-input]"), HasSubstr("ok   <stdin>:1")));
}

TEST(Validate, NoFormatSpoilsASolutionUnlessAsked) {
  const std::string levels = "solution: rdrurrr\nS....G\n......\n\nsolution: rrrrl\nS.....G\n";
  for (const char* format : {"text", "jsonl", "junit", "github"}) {
    const ProgramResult result = validate(levels, {"--format", format});
    EXPECT_THAT(result.out + result.err, AllOf(HasSubstr("shortcut"), Not(HasSubstr("rrr")))) << format;
    EXPECT_THAT(validate(levels, {"--format", format, "--solutions"}).out, HasSubstr("rrrrr")) << format;
  }
}

TEST(Validate, JsonLinesHoldOnlyRecords) {
  const ProgramResult result =
      validate(bridge_link + "#replay=nmGTi8PB&*0r\n\n" + typo, {"--format", "jsonl"});
  const std::vector<std::string> lines = lines_of(result.out);
  ASSERT_EQ(lines.size(), 2);
  const auto good = nlohmann::json::parse(lines[0]);
  EXPECT_EQ(good.at("length"), 4);
  EXPECT_EQ(good.at("replay").dump(), R"({"moves":4,"wins":true})");
  EXPECT_EQ(good.at("passed"), true);
  const auto bad = nlohmann::json::parse(lines[1]);
  EXPECT_EQ(bad.at("status"), "invalid");
  EXPECT_EQ(bad.at("diagnostics").at(0).at("line"), 4);
  EXPECT_THAT(result.err, HasSubstr("2 levels: 1 passed, 1 failed"));
}

TEST(Validate, UsersTextStaysTextInEveryFormat) {
  EXPECT_THAT(validate(typo + '\n' + bridge, {"--format", "junit"}).out,
              AllOf(HasSubstr(R"(tests="2" failures="1")"), HasSubstr("(&lt;a&gt; &amp; &quot;b&quot;)"),
                    HasSubstr(R"(<failure type="unknown-tile")"), EndsWith("</testsuites>\n")));
  EXPECT_EQ(lines_of(validate(typo, {"--format", "github"}).out).at(0),
            "::error file=<stdin>,line=2,col=3,title=unknown-tile::'%25' is not a tile of laser-maze%0A"
            "    S.%25.G%0A      ^");
  EXPECT_THAT(validate("name: \x1b[2J\nS.\x1b.G\n").out, Not(HasSubstr("\x1b")));
}

TEST(Validate, GitHubGetsEveryFindingInTheJobSummaryAndNoCommandFromAName) {
  const TempFolder folder;
  const auto run = [&](int count) {
    std::string levels;
    for (int i = 0; i < count; ++i) levels += "name: ##[error]boo\nS.%.G\n\n";
    return run_shell("GITHUB_STEP_SUMMARY=page levelsmith validate --format github --solutions",
                     {.input = levels, .folder = folder.path()});
  };
  EXPECT_THAT(run(12).out, AllOf(HasSubstr("error]boo"), Not(HasSubstr("##["))));
  const std::string page = read_file(folder.file("page"));
  EXPECT_THAT(page, AllOf(HasSubstr("12 failed"), HasSubstr("\n    <stdin>:35:3: error")));
  run(9000);
  EXPECT_THAT(read_file(folder.file("page")),
              AllOf(testing::StartsWith(page), EndsWith("the log has it.\n")));
  EXPECT_LT(read_file(folder.file("page")).size(), 1 << 20);
}

TEST(Validate, ALongReportIsTheSameOnAnyNumberOfThreads) {
  std::string levels;
  for (int i = 0; i < 1500; ++i)
    levels += fmt::format("par: {}\nS{}G\n\n", 1 + i % 7, std::string(i % 9, '.'));
  const ProgramResult one = validate(levels, {"--format", "junit", "--threads", "1"});
  EXPECT_THAT(one.out,
              AllOf(HasSubstr(R"(tests="1500")"), HasSubstr(R"(line="1")"), HasSubstr(R"(line="4498")")));
  EXPECT_TRUE(validate(levels, {"--format", "junit", "--threads", "4"}).out == one.out);
}

}  // namespace
}  // namespace levelsmith::test
