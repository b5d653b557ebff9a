#include <algorithm>
#include <numeric>
#include <set>

#include "editing/editing.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

const std::string fourth_maze_sample = "S...G<\n";
const std::string second_bird_sample = "....\n...v\nX..G\n#..#\n";
const std::string open_maze = "S....\n.....\n.>v..\n.^<..\n....G\n";
const std::string ledge = ".......\nv......\n>>B|..X\n#######\n";

ProgramResult tweak(const std::string& input, std::vector<std::string> options) {
  options.insert(options.begin(), "tweak");
  return run_levelsmith(std::move(options), {.input = input});
}

std::vector<Record> all_edits(const std::string& input, std::vector<std::string> options) {
  options.insert(options.begin(), {"tweak", "--limit", "100k"});
  return records_of(std::move(options), input);
}

TEST(Tweak, MendsAnUnsolvableSampleOfEachContest) {
  for (const std::string& sample : {fourth_maze_sample, second_bird_sample}) {
    const ProgramResult mended = tweak(sample, {"--goal", "solvable", "--limit", "1", "--format", "level"});
    EXPECT_EQ(mended.exit_code, 0);
    const Record solved = records_of({"solve"}, mended.out).at(0);
    EXPECT_EQ(solved["status"], "solved");
    const std::string rows = rows_of(solved);
    EXPECT_EQ(
        std::inner_product(rows.begin(), rows.end(), sample.begin(), 0, std::plus(), std::not_equal_to()), 1);
  }
}

TEST(Tweak, SuggestsNothingThatBreaksARequirement) {
  const std::string board =
      "##..###.\nX...###.\n........\n........\n#.@.....\n#....###\n>R...###\n^#######\n";
  const auto count_without_falls = [](const std::string& level) {
    const std::vector<Record> edits = all_edits(level, {"--goal", "easier"});
    EXPECT_FALSE(edits.empty());
    return std::ranges::count_if(
        edits, [](const Record& edit) { return std::ranges::count(edit["tags"], "needs-fall") == 0; });
  };
  EXPECT_GT(count_without_falls(board), 0);
  EXPECT_EQ(count_without_falls("requires: needs-fall\n" + board), 0);
}

TEST(Tweak, FindsExactlyTheEditsThatRatingEveryBoardFinds) {
  for (const auto& [board, glyphs] : {std::pair{open_maze, ".#^>v<"}, std::pair{ledge, ".#|@"}}) {
    const std::string_view palette = glyphs;
    std::string boards = board;
    for (std::size_t at = 0; at < board.size(); ++at) {
      const bool is_body = board == ledge && (board[at] == 'v' || board[at] == '>');
      if (is_body || palette.find(board[at]) == std::string::npos) continue;
      for (const char glyph : palette) boards += '\n' + std::string(board).replace(at, 1, 1, glyph);
    }
    const std::vector<Record> rated = records_of({"rate"}, boards);
    for (const auto& [goal, sign] : {std::pair{"harder", 1}, std::pair{"easier", -1}}) {
      const auto gain = [&, towards = sign](const Record& record) {
        return towards * (record["difficulty"].get<double>() - rated[0]["difficulty"].get<double>());
      };
      std::set<std::pair<std::string, double>> expected;
      for (const Record& record : rated) {
        if (record["status"] == "solved" && gain(record) > 0) expected.emplace(record["id"], gain(record));
      }
      std::set<std::pair<std::string, double>> found;
      std::vector<double> gains;
      for (const Record& record : all_edits(board, {"--goal", goal})) {
        found.emplace(record["id"], gain(record));
        gains.push_back(gain(record));
      }
      EXPECT_EQ(expected.empty(), sign < 0 && rated[0]["difficulty"] == 0.0);
      EXPECT_EQ(found, expected) << goal << '\n' << board;
      EXPECT_TRUE(std::ranges::is_sorted(gains, std::greater()));
    }
  }
}

TEST(Tweak, ClosesAShortcutAndKeepsTheSolutionWinning) {
  const std::string level = "name: Detour\npar: 6\nsolution: ddrruu\nS.G\n.#.\n...\n";
  const ProgramResult closed = tweak(level, {"--goal", "no-shortcut", "--format", "level"});
  EXPECT_EQ(closed.exit_code, 0);
  EXPECT_THAT(closed.out, HasSubstr("name: Detour\npar: 6\nsolution: ddrruu\nS#G\n.#.\n...\n"));
  const ProgramResult checked = run_levelsmith({"validate"}, {.input = closed.out});
  EXPECT_EQ(checked.exit_code, 0);
  EXPECT_THAT(checked.out, testing::Not(HasSubstr("[shortcut]")));
}

TEST(Tweak, SaysWhenOneEditOnlyLengthensAShortcutThatTwoClose) {
  const std::string level = "solution: ddddrruuuu\nS.G\n.#.\n...\n.#.\n...\n";
  const ProgramResult one = tweak(level, {"--goal", "no-shortcut"});
  EXPECT_EQ(one.exit_code, 1);
  EXPECT_THAT(one.out, HasSubstr("would lengthen the shortcut, but none closes it; try --edits 2"));
  const std::vector<Record> two = all_edits(level, {"--goal", "no-shortcut", "--edits", "2"});
  ASSERT_FALSE(two.empty());
  for (const Record& record : two) {
    EXPECT_EQ(record["length"], 10);
    EXPECT_EQ(record["replay"]["wins"], true);
  }
}

TEST(Tweak, PrefersOneCellToTwoAndOffersNoPairWithASpareStroke) {
  const std::vector<Record> edits = all_edits("S#G.\n", {"--goal", "solvable", "--edits", "2"});
  ASSERT_GT(edits.size(), 1);
  EXPECT_EQ(rows_of(edits[0]), "S.G.\n");
  for (std::size_t i = 1; i < edits.size(); ++i) EXPECT_EQ(rows_of(edits[i]), ".#GS\n");
}

TEST(Tweak, CountsThePairsThatItsBudgetLeavesOut) {
  // Two cells have five edits each, and there are 25 pairs of them.
  EXPECT_THAT(tweak("S##G\n", {"--goal", "solvable", "--edits", "2"}).out,
              HasSubstr(": 1 of 35 edits would make it solvable\n"));
  EXPECT_THAT(tweak("S###G\n", {"--goal", "solvable", "--edits", "2", "--candidates", "5"}).out,
              HasSubstr("none of 20 edits would make it solvable; 70 more not tried; raise --candidates"));
}

TEST(Tweak, GivesTheSameOnAnyNumberOfThreads) {
  const auto on = [](const char* threads) {
    return all_edits(open_maze,
                     {"--goal", "harder", "--edits", "2", "--candidates", "500", "--threads", threads});
  };
  const std::vector<Record> alone = on("1");
  EXPECT_GT(alone.size(), 20);
  EXPECT_EQ(on("5"), alone);
}

TEST(Tweak, LeavesLockedCellsAlone) {
  const TempFolder folder;
  const std::string board_template = folder.write("free.txt", "S??..\n.??..\n.??..\n.^<..\n....G\n");
  std::set<std::pair<int, int>> changed;
  for (const Record& record : all_edits(open_maze, {"--goal", "harder", "--edits", "2", "--template",
                                                    board_template, "--lock", "1,1..", "--lock", "3,3"})) {
    for (const Record& change : record["changes"]) changed.emplace(change["row"], change["column"]);
  }
  EXPECT_THAT(changed,
              testing::AllOf(testing::Not(IsEmpty()),
                             testing::IsSubsetOf({std::pair{2, 2}, std::pair{2, 3}, std::pair{3, 2}})));
}

TEST(Tweak, PutsOnlyTheTilesAskedFor) {
  std::set<std::string> put;
  for (const Record& record : all_edits(open_maze, {"--goal", "harder", "--tiles", "#^"})) {
    put.insert(record["changes"][0]["to"].get<std::string>());
  }
  EXPECT_THAT(put, testing::ElementsAre("#", "^"));
  EXPECT_EQ(tweak(open_maze, {"--goal", "harder", "--tiles", "@"}).exit_code, 2);
}

TEST(Tweak, ShowsBoardsSideBySideWithTheChangeMarked) {
  const std::string text = tweak("name: \x1b[2J\nS#G\n", {"--goal", "solvable"}).out;
  EXPECT_THAT(text,
              testing::ContainsRegex("as it is +edit 1\n S # G +S\\[\\.\\]G\nunsolvable +[0-9.]+ beginner\n"
                                     " +2 moves\n +1,2: floor\n"));
  EXPECT_EQ(text.find('\x1b'), std::string::npos);
}

TEST(Tweak, SaysWhyItOffersNothing) {
  const auto expect = [](const std::string& input, std::vector<std::string> options, int code,
                         const char* why) {
    options.insert(options.end(), {"--format", "level"});
    const ProgramResult result = tweak(input, std::move(options));
    EXPECT_EQ(result.exit_code, code) << why;
    EXPECT_THAT(result.err, HasSubstr(why));
    EXPECT_THAT(result.out, IsEmpty());
  };
  expect("S.G\n", {"--goal", "solvable"}, 0, "can already be won");
  expect("par: 2\nS.G\n", {"--goal", "no-shortcut"}, 0, "has no shortcut");
  expect("S.G\n", {"--goal", "no-shortcut"}, 1, "no `solution:` or `par:`");
  expect("solution: l\nS.G\n", {"--goal", "no-shortcut"}, 1, "does not win");
  expect("S#G\n", {"--goal", "harder"}, 1, "cannot be won");
  expect(open_maze, {"--goal", "harder", "--max-states", "5"}, 1, "over budget");
  expect("R.X\n...\n###\n", {"--goal", "harder"}, 2, "not-at-rest");
  expect("S.G\n", {"--goal", "harder", "--lock", "2,1"}, 2, "is 1x3");
  expect("S.G\n", {"--goal", "harder", "--lock", "2"}, 2, "not a row and a column");
}

TEST(Tweak, AStoredLevelGoesByItsId) {
  const TempFolder folder;
  folder.write("walk.level", "name: Walk\nS..G\n....\n");
  const auto run = [&](const std::vector<std::string>& words) {
    return run_levelsmith(words, {.folder = folder.path()}).out;
  };
  run({"import", "walk.level"});
  const std::string id = run({"mark", "Walk"}).substr(0, 16);
  EXPECT_THAT(run({"tweak", "Walk", "--goal", "harder"}), testing::StartsWith(id + " (Walk): "));
  EXPECT_THAT(run({"tweak", "walk.level", "--goal", "harder"}), testing::StartsWith("walk.level:1 (Walk): "));
}

}  // namespace
}  // namespace levelsmith::test
