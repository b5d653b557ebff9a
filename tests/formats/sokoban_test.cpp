#include <fmt/core.h>

#include "formats/reading.hpp"
#include "formats/write/records.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string hall = "  ####\n###  #\n#@$ .#\n######\n";
const std::string nook = "#####\n#.$@#\n#####\n";

/// With `1` and `2` after a `%` standing for the two boards. Gives each level's name, author and notes.
std::vector<std::string> credits_in(const std::string& layout) {
  const std::string text = replaced(replaced(layout, "%1", hall), "%2", nook);
  EXPECT_THAT(findings_in(text), IsEmpty()) << text;
  std::vector<std::string> credits;
  for (const Entry& entry : read_entries(text))
    credits.push_back(entry.level.name + '|' + entry.level.author + '|' + entry.level.notes);
  return credits;
}

TEST(Xsb, ABoardMayBeSpeltInManyWays) {
  for (const std::string& typed :
       {replaced(hall, " ", "-"), replaced(hall, " ", "_"), replaced(hall, " ", "\u00a0"),
        replaced(hall, "\n", "  \r\n"), "\t" + replaced(hall, "\n", "\n\t"),
        replaced(replaced(hall, "@", "p"), "$", "b"), "```\n" + hall + "```\n", "4 6\n" + hall,
        replaced(hall, ".#", ".# ; the goal"), replaced(hall, "#@", "// a comment\n#@"),
        std::string("2-4#|3#2-#|#@$-.#|6#"), std::string("2-2(2#)|3#2-#|\n#@$-.#|2(3(#))\n")}) {
    EXPECT_EQ(board_in(typed), hall) << typed;
  }
}

TEST(Xsb, DecorationAndEmptyRowsAreKept) {
  const std::string decorated = " $ *\n-----\n" + nook + "  .\n";
  const Level level = parse_level(decorated);
  EXPECT_EQ(level_text(level), "game: sokoban\n" + decorated);
  EXPECT_EQ(level_id(*level.game, level.board), level_id(*level.game, parse_level(nook).board));
  const std::string framed = "game: sokoban\n-#####-\n-#.$@#-\n-#####-\n";
  EXPECT_EQ(level_text(parse_level(framed)), framed);
}

TEST(Xsb, DashesAloneMayDivideBoards) {
  for (const std::string divider : {"-----\n", "---\r\n", "--------------------\n-----\n"}) {
    const std::vector<Entry> entries = read_entries(fmt::format("{1}{0}{2}{0}{1}", divider, hall, nook));
    ASSERT_EQ(entries.size(), 3) << divider;
    for (std::size_t i = 0; i < entries.size(); ++i)
      EXPECT_EQ(level_text(entries[i].level), level_text(parse_level(i == 1 ? nook : hall))) << divider;
  }
  const std::string decorated = nook + "-----\n $ *\n";
  EXPECT_EQ(level_text(parse_level(decorated)), "game: sokoban\n" + decorated);
}

TEST(Xsb, TitlesStandAboveOrBelow) {
  for (const char* layout :
       {"; A\n\n%1\n; B\n\n%2", ";A\n%1;B\n%2", "A\n%1\nB\n%2", "%1; A\n\n%2; B\n",
        "%1Title: A\n\n%2Title: B\n", "%1Title: A\n%2Title: B\n", "Title: A\n%1\nTitle: B\n%2",
        "Title: A\n%1Title: B\n%2", "Title: A\n\n%1\nTitle: B\n\n%2",
        "Title: Set\n\n%1\nTitle: A\n\n%2\nTitle: B\n", "Level 1\n'A'\n%1\n; 2\n'B'\n\n%2",
        "Level: 1\n%1Title: A\n\nLevel: 2\n%2title: B\n", "A\n------\n%1\n## B\n\n%2",
        "name: A\n%1\nname: B\n%2"}) {
    EXPECT_THAT(credits_in(layout), ElementsAre("A||", "B||")) << layout;
  }
  EXPECT_THAT(credits_in("Author: Ann\n\n%1Author: Bo\n\n%2"), ElementsAre("|Bo|", "|Ann|"));
  EXPECT_THAT(credits_in("1\n%1\n2\n%2"), ElementsAre("1||", "2||"));
}

TEST(Xsb, FreeTextIsNoBoard) {
  const std::string header =
      "::::::::::::::::::::::::\n:: Wall......: #  # ::\n::::::::::::::::::::::::\n\n##########\n# My set "
      "#\n##########\n"
      "Author: Ann\nemail: ann@example.org\n..........\n**********\n10x10\nThese cost $5. See "
      "www.example.org/x.\n\n";
  EXPECT_THAT(credits_in(header + "; A\n%1Comment:\nAfter:\n\n%2Comment-End:\n\n; B\n%2Author: Bo\nComment: "
                                  "Short\n\n-----\n....\nThe end\n"),
              ElementsAre("A|Ann|After:\n\n#####\n#.$@#\n#####", "B|Bo|Short"));
}

TEST(Xsb, SolutionsMayBeWrappedAndCounted) {
  for (const std::string& typed :
       {hall + "Solution: RR\n", hall + "Title: A\n\nSolution (moves 2, pushes 2)\nr\nR\n",
        hall + "Solution:\n2R\n", "solution: R\nR\n" + hall, hall + "solution: R\nR\n",
        hall + "; Solution: 2(R)\n", hall + "Solution/Moves\nRR\n\nSolution/Pushes\nll\n"}) {
    const Level level = parse_level(typed);
    EXPECT_EQ(level.given_solution, Moves(2, {0, Direction::right})) << typed;
  }
}

TEST(Xsb, AFaultNamesItsPlaceAndSparesTheRest) {
  EXPECT_THAT(findings_in("; 1\n" + replaced(hall, "$ .", "$q.") + "\n" + nook),
              ElementsAre("unknown-tile@4:4"));
  EXPECT_THAT(findings_in(replaced(hall, "$", " ")), ElementsAre("box-goal-count@1:1"));
  EXPECT_THAT(findings_in("999999(999999#)|#@$.#|5#"), ElementsAre("too-large@1:1"));
}

TEST(Xsb, ABrokenBoardStillGetsARecord) {
  for (const char* tiles : {"$q.", "  .", "$@."})
    EXPECT_THAT(answer_line(read_entries(replaced(hall, "$ .", tiles)).at(0), {}),
                HasSubstr(R"("pushes":null)"));
}

TEST(Xsb, OtherGamesKeepTheirReading) {
  std::vector<std::string_view> games;
  const std::string mixed =
      "Bridge\n" + bridge + "\nHall\n" + hall + "\nMaze\n" + maze + "\n" + bridge_link + "\n" + nook;
  for (const Entry& entry : read_entries(mixed))
    games.push_back(entry.playable ? entry.level.game->name() : "error");
  EXPECT_THAT(games, ElementsAre("snakebird", "sokoban", "laser-maze", "snakebird-classic", "sokoban"));
  EXPECT_THAT(first_message(replaced(bridge, "@", "*")), HasSubstr("'*' is not a tile of snakebird"));
}

const std::string collection =
    "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<SokobanLevels><Title>Set</Title>\n"
    "<LevelCollection Copyright=\"Garc\xed"
    "a\">\n<Level Id=\"A &amp; B\" Width=\"6\" Height=\"4\">\n"
    "<L>  ####</L>\n<L>###  #</L>\n<L>#@$ "
    ".#</L>\n<L>######</L>\n</Level></LevelCollection></SokobanLevels>\n";

TEST(Slc, KeepsBlanksAndFollowsItsEncoding) {
  EXPECT_EQ(level_text(parse_level(collection)), "game: sokoban\nname: A & B\nauthor: García\n" + hall);
  EXPECT_THAT(findings_in(replaced(collection, "$ .", "$q.")), ElementsAre("unknown-tile@7:4"));
  EXPECT_THAT(findings_in(replaced(collection, ".#</L>", ".#</M>")), ElementsAre("unreadable-input@7:1"));
}

TEST(SokobanFiles, UsersTextStaysText) {
  const std::string level = "game: sokoban\nname: <b> & \"#@$.#\"\nauthor: 蛇\n" + hall;
  for (const char* format : {"xsb", "slc"}) {
    EXPECT_EQ(level_text(parse_level(run_levelsmith({"convert", "--to", format}, {.input = level}).out)),
              level);
    EXPECT_EQ(run_levelsmith({"convert", "--to", format}, {.input = bridge}).exit_code, 1);
  }
  const std::string noted = "notes: Comment-End:\nnotes: #@$.#\n" + hall;
  EXPECT_EQ(parse_level(run_levelsmith({"convert", "--to", "xsb"}, {.input = noted}).out).notes,
            "Comment-End:\n#@$.#");
}

TEST(SokobanFiles, APackIsWrittenAsEither) {
  const ProgramResult result = run_shell(
      "levelsmith import >&2 && levelsmith pack --count 1 --out a.xsb --out a.slc >&2 && cat a.xsb a.slc",
      {.input = hall});
  const std::vector<Entry> entries = read_entries(result.out);
  ASSERT_EQ(entries.size(), 2) << result.out << result.err;
  for (const Entry& entry : entries) EXPECT_TRUE(entry.level.board == parse_level(hall).board);
  EXPECT_EQ(entries[0].level.given_solution, Moves(2, {0, Direction::right}));
}

TEST(SokobanFiles, BlanksAreFloorInRecords) {
  const std::string rows = replaced(hall.substr(0, hall.size() - 1), "\n", "/");
  EXPECT_EQ(board_in("name,board\nA," + rows), hall);
  EXPECT_EQ(board_in("```\nname, board\nA, " + rows + "\n```"), hall);
  EXPECT_EQ(board_in("name,board\nA,\"" + rows + '"'), hall);
  EXPECT_EQ(board_in(R"({"board":[")" + replaced(rows, "/", R"(",")") + R"("]})"), hall);
}

TEST(SokobanCorpus, EveryLevelSurvivesEveryFormat) {
  SKIP_WITHOUT_CORPUS();
  const std::string published = read_file(corpus_path("sokoban/levels.xsb"));
  const auto levels_of = [](const std::string& text) {
    std::vector<std::string> levels;
    for (Entry& entry : read_entries(text)) {
      entry.level.given_solution.reset();
      levels.push_back(entry.playable ? level_text(entry.level) : "error");
    }
    return levels;
  };
  const std::vector<std::string> expected = levels_of(published);
  ASSERT_EQ(expected.size(), 330);
  EXPECT_THAT(expected, testing::Each(HasSubstr("\nauthor: ")));
  for (const char* command :
       {"convert --to level", "convert --to xsb", "convert --to slc", "solve --max-states 1 --format jsonl",
        "rate --max-states 1 --format csv",
        "convert --to tiled --out maps --max-states 1; levelsmith convert maps --to level"}) {
    EXPECT_EQ(levels_of(run_shell(std::string("levelsmith ") + command, {.input = published}).out), expected)
        << command;
  }
}

}  // namespace
}  // namespace levelsmith::test
