#include <algorithm>
#include <set>

#include "engine/design/validate/validation.hpp"
#include "engine/game/inspector.hpp"
#include "formats/reading.hpp"
#include "oracle/wild_boards.hpp"
#include "support/games.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

Validation verdict_of(const std::string& text, const Checks& checks = {}, const Budget& budget = {}) {
  Solver solver;
  return check_level(solver, read_entries(text).back(), checks, budget);
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

/// A Snakefall level of 3x64 with an exit, and that many one-cell objects of a kind.
std::string crowded_link(char kind, int count) {
  std::string link = "#level=HyRr4JK1&3&64?4*z0*z0*v0/s99?1/";
  for (int i = 0; i < count; ++i) link += fmt::format("{}{}?{}/", kind, i, 2 + i);
  return link;
}

struct Case {
  std::string text;
  /// The only finding, as "severity code@line:column".
  std::string finding;
  std::string words;
};

const std::vector<Case>& cases() {
  static const std::vector<Case> all{
      {"", "error no-level@1:1"},
      {std::string("S\0G\0", 4), "error not-text@1:1"},
      {"name: caf\xe9\nSG", "warning not-utf8@1:1"},
      {"name: Lost\n", "error missing-board@1:1"},
      {"S..\n.G\n...", "error ragged-row@2:3", "has 2 cells, but the board is 3 wide"},
      {"2 3\nS.G", "error wrong-size@1:1"},
      {"2\n1 2\nSG", "error wrong-count@1:1", "announces 2 boards, but the file has 1"},
      {"autor: Ann\nSG", "warning unknown-key@1:1", "did you mean 'author'"},
      {"par: 1\npar: 1\nSG", "error repeated-key@2:1"},
      {"par: few\nSG", "error bad-value@1:6"},
      {"game: chess\nSG", "error unknown-game@1:7"},
      {"game: laser-maze\n" + bridge_link, "error wrong-game@2:1"},
      {"solution: rx\nS.G", "error unreadable-solution@1:12"},
      {"#level=HyRr4JK1&3&6?*704", "error bad-link@1:25", "cut short"},
      {"#level=HyRr4JK1&1&2?4C/s0?0/", "error fork-tile@1:22", "cloud"},
      {"S.?.G", "error unknown-tile@1:3", "'?'"},
      {"game: laser-maze\n..G", "error missing-start@2:1"},
      {"S.S.G", "error repeated-start@1:3"},
      {"S..", "error missing-goal@1:1"},
      {"S.G.G", "error repeated-goal@1:5"},
      {"R..\n###", "error missing-exit@1:1"},
      {"Y..\n###", "error missing-exit@1:1"},
      {"RXX\n###", "error repeated-exit@1:3"},
      {"..X\n###", "error missing-head@1:1"},
      {"RXR\n###", "error repeated-head@1:3"},
      {"R.>.X\n#####", "error stray-body@1:3"},
      {">R<X\n####", "error forked-body@1:1"},
      {"RX><\n####", "error looping-body@1:3"},
      {bridge_link + "b0?7/", "error overlap@1:1", "row 2, column 2"},
      {bridge_link + "s0?8/", "error repeated-id@1:1"},
      {"RXO\n###", "error portal-count@1:3"},
      {"R.\n.X\n##", "error not-at-rest@1:1"},
      {"Y.\n.X\n##", "warning not-at-rest@1:1"},
      {"RX" + repeated(".", 63), "error too-large@1:1", "64x64"},
      {"SG" + repeated(".", 999), "error too-large@1:1", "1000x1000"},
      {crowded_link('s', 8), "error too-many-birds@1:1", "the limit is 8"},
      {crowded_link('b', 65), "error too-many-blocks@1:1", "the limit is 64"},
      {crowded_link('f', 129), "error too-many-fruit@1:1", "the limit is 128"},
      {"S#G", "error unsolvable@1:3", "walled off"},
      {"RX#@\n####", "error unsolvable@1:4", "this fruit cannot be reached"},
      {".@.\n...\n...\nR.X\n###", "error unsolvable@1:2", "this fruit cannot be reached"},
      {"X...\n....\n....\n.R@.\n####", "error unsolvable@4:2", "no way out"},
      {"X..\n...\n..R\n###", "error unsolvable@3:3", "a search of all its positions"},
      {"solution: rdr\n" + bridge, "error solution-fails@1:12",
       "move 2 of the given solution (Rd) is refused"},
      {"solution: r\nS.G\n.<.", "error solution-fails@1:11", "move 1 of the given solution (r) loses"},
      {"solution: rr\n" + bridge, "error solution-fails@1:12", "without winning"},
      {"solution: rrr\nS.G", "warning moves-after-win@1:13"},
      {"name: A\nrequires: needs-fall\nRX\n##", "error requirement-unmet@2:11", "can be won without that"},
      {"requires: has-traps\nS.G", "error requirement-unmet@1:11", "does not have that tag"},
      {"requires: luck\nS.G", "error unknown-tag@1:11", "has no tag 'luck'"},
      {"par: 3\n" + bridge, "error par-too-low@1:6", "takes 4 moves"},
      {"par: 5\n" + bridge, "warning shortcut@1:6", "4 moves, but par is 5"},
      {"solution: rdrur\nS..G\n....", "warning shortcut@2:2", "the routes part here, at move 2"},
      {"par: 9\nRX0.\n####", "warning shortcut@1:6", "does without the block at row 1, column 3"},
      {"S.G#^", "warning changes-nothing@1:5", "turret"},
      {"RX#|\n####", "warning changes-nothing@1:4", "spike"},
      {"RX#0\n####", "warning changes-nothing@1:4", "block"},
      {"RX#OO\n#####", "warning changes-nothing@1:4", "portal"},
      {"#####\n# $.#\n#####", "error missing-start@1:1"},
      {"######\n#@$.@#\n######", "error repeated-start@2:5"},
      {"game: sokoban\n####\n#@ #\n####", "error missing-box@2:1"},
      {"######\n#@$..#\n######", "error box-goal-count@1:1", "1 box but 2 goals"},
      {"#####\n#@$.#\n# ###", "error leak@3:2"},
      {"#######\n#@$.# #\n#######", "warning out-of-reach@2:6", "floor"},
      {"#####\n#@* #\n#####", "error starts-solved@1:1"},
      {"#####\n#$@.#\n#####", "error dead-box@2:2", "no pushes"},
      {"########\n# $$ ..#\n#@     #\n########", "error dead-box@2:3", "jammed"},
      {"######\n#@$.*#\n######", "warning changes-nothing@2:5", "box on a goal"},
      {repeated("#", 30) + "\n#@" + repeated("*", 27) + "#\n" + repeated("#" + repeated("*", 28) + "#\n", 8) +
           repeated("#", 30),
       "error too-many-boxes@1:1", "251"},
  };
  return all;
}

TEST(Findings, EachFaultGivesItsOneFinding) {
  for (const Case& tried : cases()) {
    const Validation validation = verdict_of(tried.text);
    std::vector<std::string> found;
    for (const Diagnostic& d : validation.findings) {
      // A block that a shortcut spares may well change nothing too.
      if (d.code == "changes-nothing" && tried.text.starts_with("par")) continue;
      found.push_back(fmt::format("{} {}@{}:{}", d.severity == Severity::error ? "error" : "warning", d.code,
                                  d.line, d.column));
      EXPECT_THAT(d.message, HasSubstr(tried.words));
    }
    EXPECT_THAT(found, testing::ElementsAre(tried.finding)) << tried.text;
    EXPECT_EQ(validation.passes({}), tried.finding.starts_with("warning")) << tried.text;
    EXPECT_FALSE(validation.passes({.strict = true})) << tried.text;
  }
}

TEST(Findings, ATrialThatRunsOutOfBudgetDisprovesNothing) {
  // The spikes keep the level to a few states. With air in their place it has many.
  const std::string level =
      "requires: spike-as-tool\n................\n||||||||||||||||\n>>>R...........X\n" + repeated("#", 16);
  const auto requirement_of = [](const Validation& validation) { return validation.findings.at(0).message; };
  EXPECT_THAT(requirement_of(verdict_of(level)), HasSubstr("does not have that tag"));
  const Budget budget{.max_states = 20};
  const Level parsed = parse_level(level);
  ASSERT_TRUE(Solver().measure(*parsed.game, parsed.board, budget).exact);
  const Validation cut_short = verdict_of(level, {}, budget);
  EXPECT_THAT(requirement_of(cut_short), HasSubstr("the budget ran out"));
  EXPECT_TRUE(cut_short.was_cut_short);
}

TEST(Findings, TheManualHasARowForEveryCodeAndNoOther) {
  std::set<std::string> codes{"unreadable-input", "duplicate",    "over-budget",  "contest-limit",
                              "cannot-convert",   "details-lost", "rules-differ", "leans-on-edge"};
  for (const Case& tried : cases()) {
    const std::size_t first = tried.finding.find(' ') + 1;
    codes.insert(tried.finding.substr(first, tried.finding.find('@') - first));
  }
  std::set<std::string> rows;
  for (const std::string& line : lines_of(read_file(source_path("docs/validating.md")))) {
    const std::size_t end = std::min(line.find("` | error |"), line.find("` | warning |"));
    if (end != std::string::npos) rows.insert(line.substr(3, end - 3));
  }
  EXPECT_EQ(rows, codes);
}

TEST(Findings, ASoundLevelHasNone) {
  for (const std::string& text :
       std::vector<std::string>{"par: 4\nsolution: Rrrrr\n" + bridge, "S.G\n...\n.^."}) {
    const Validation validation = verdict_of(text, {.contest = true});
    EXPECT_THAT(validation.findings, IsEmpty()) << text;
    EXPECT_TRUE(validation.passes({.strict = true}));
  }
}

TEST(Findings, AShortcutNamesTheBirdWhoseHelpItSpares) {
  const Validation validation = verdict_of("game: snakebird-classic\nsolution: Glrr\n.R.\n.GX\n###");
  EXPECT_THAT(validation.findings.at(0).message,
              HasSubstr("does without help from the bird at row 2, column 2"));
}

TEST(Findings, OnlyAWinningSolutionPassesALevelThatIsOverBudget) {
  const std::string board = "..........\n>>R......X\n##########\n";
  const Budget tiny{.max_states = 3};
  const Validation unknown = verdict_of(board, {}, tiny);
  EXPECT_EQ(unknown.findings.at(0).code, "over-budget");
  EXPECT_FALSE(unknown.passes({}));
  const Validation replayed = verdict_of("solution: rrrrrrr\n" + board, {}, tiny);
  EXPECT_EQ(replayed.answer.status, Status::solvable);
  EXPECT_EQ(replayed.answer.upper_bound, 7);
  EXPECT_TRUE(replayed.passes({}));
}

TEST(Findings, ContestLimitsApplyOnlyWhenAskedFor) {
  for (const std::string& text :
       {"SG" + repeated(".", 99), "RX" + repeated(".", 19) + '\n' + repeated("#", 21),
        repeated(">", 10) + "RX\n" + repeated("#", 12), std::string("YX\n##"),
        "11\n" + repeated("2 2\nRX\n##\n", 11)}) {
    EXPECT_THAT(verdict_of(text).findings, IsEmpty()) << text;
    EXPECT_EQ(verdict_of(text, {.contest = true}).findings.at(0).code, "contest-limit") << text;
  }
}

TEST(Findings, CheapProofsNeverCondemnASolvableLevel) {
  Random random(11);
  Solver solver;
  for (const Game* game : all_games()) {
    int proofs = 0;
    for (int i = 0; i < 400; ++i) {
      const Board board = oracle::wild_board(*game, random);
      if (!game->inspector().why_unsolvable(board)) continue;
      ++proofs;
      ASSERT_NE(solver.solve(*game, board, {.max_states = 5000}, Want::length).status, Status::solved)
          << board_text(*game, board);
    }
    EXPECT_GT(proofs, 10) << game->name();
  }
}

}  // namespace
}  // namespace levelsmith::test
