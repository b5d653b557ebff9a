#include <gmock/gmock.h>

#include "engine/design/edit/idle.hpp"
#include "engine/game/artist.hpp"
#include "engine/game/evaluator.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"
#include "engine/rating/explanation.hpp"
#include "engine/rating/rater.hpp"
#include "games/puzzlescript/game/lint.hpp"
#include "puzzlescript/random_game.hpp"
#include "puzzlescript/small_games.hpp"

namespace levelsmith::puzzlescript {
namespace {

using testing::ElementsAre;

constexpr std::string_view fill_targets = "all Target on Load";

std::string first_level_id(const std::string& text) {
  const ScriptGame game(text);
  return level_id(game, game.level(0));
}

std::string everywhere_replaced(std::string text, std::string_view old_text, std::string_view new_text) {
  for (std::size_t at = 0; (at = text.find(old_text, at)) != std::string::npos; at += new_text.size())
    text.replace(at, old_text.size(), new_text);
  return text;
}

std::vector<std::string> findings_in(const SmallGame& small) {
  std::vector<std::string> found;
  for (const Diagnostic& finding : check_script(ScriptGame(small.text()), {})) {
    found.push_back(std::to_string(finding.line) + " " + finding.code + ": " + finding.message);
  }
  return found;
}

TEST(PuzzleScriptGame, SolvesWithTheActionKeyAndProvesWhatCannotBeWon) {
  const ScriptGame game(
      SmallGame{"[ action Player | Wall ] -> [ Player | ]", "p#t//pct", "all Target on Player"}.text());
  const Answer answer = Solver().solve(game, game.level(0), {}, Want::moves);
  EXPECT_EQ(game.notation().write_moves(game.level(0), answer.moves), "xrr");
  EXPECT_EQ(Solver().solve(game, game.level(1), {}).status, Status::unsolvable);
}

TEST(PuzzleScriptGame, TheSearchForLargeLevelsAgrees) {
  const ScriptGame game(SmallGame{push_rule, "p...../.cbc../....../t.t.t.", fill_targets}.text());
  const Answer large = Solver(4).solve(game, game.level(0), {}, Want::moves);
  EXPECT_EQ(large.length, Solver().solve(game, game.level(0), {}).length);
  EXPECT_TRUE(replay(game, game.level(0), large.moves).wins());
}

TEST(PuzzleScriptGame, ALevelTooWideForAKeyIsOverBudgetButCanBePlayed) {
  std::string rows = "pcb" + std::string(197, '.');
  for (int row = 1; row < 200; ++row) rows += "/" + std::string(199, '.') + (row == 199 ? "t" : ".");
  const ScriptGame game(SmallGame{"[ moving Player ] [ Load ] -> [ moving Player ] [ moving Load ]", rows,
                                  "all Target on Crate"}
                            .text());
  EXPECT_EQ(Solver().solve(game, game.level(0), {}).status, Status::over_budget);
  EXPECT_EQ(Rater().rate(game, game.level(0), {}).answer.status, Status::over_budget);
  EXPECT_EQ(game.play(game.level(0))->play({0, Direction::down}).outcome, Outcome::playing);
}

TEST(PuzzleScriptGame, AnIdDependsOnlyOnWhatAffectsPlay) {
  const std::string text = SmallGame{push_rule, "pc.t", fill_targets}.text();
  const std::string id = first_level_id(text);
  EXPECT_EQ(id, "cbe35de0dec49cb0") << "databases keep it";
  const std::vector<std::pair<std::string_view, std::string_view>> harmless{
      {"orange", "pink"},
      {"(push)", "sfx0 (shove)"},
      {"Crate", "Box"},
      {"pc.t", "pb.t\n\np"},
      {"pc.t", "!c.t"},
      {"RULES\n", "RULES\nlate [ Player ] -> [ Player Glow ]\n"},
      {"\nTarget\nMark\n", "\nMark\nTarget\n"}};
  for (const auto& [before, after] : harmless)
    EXPECT_EQ(first_level_id(everywhere_replaced(text, before, after)), id) << after;
  const std::vector<std::pair<std::string_view, std::string_view>> telling{
      {"| > Load", "| < Load"},
      {"all Target", "some Target"},
      {"pc.t", "p.ct"},
      {"\nOBJECTS", "require_player_movement\nOBJECTS"},
      {"(push)", "again"}};
  for (const auto& [before, after] : telling)
    EXPECT_NE(first_level_id(everywhere_replaced(text, before, after)), id) << after;
}

TEST(PuzzleScriptGame, APositionIsALevelThatPlaysOnTheSameAndSurvivesItsText) {
  int listed = 0;
  for (std::uint64_t seed = 0; seed < 60 && !HasFailure(); ++seed) {
    const ScriptGame game(RandomGame(seed).text());
    SCOPED_TRACE(game.script().source);
    if (!game.inspector().inspect(game.level(0)).empty()) continue;
    Random random(seed);
    const auto playthrough = game.play(game.level(0));
    for (int turn = 0; turn < 6; ++turn) {
      const BoardText text = game.notation().write(playthrough->position());
      listed += std::ranges::count(text.extras, "objects", &Extra::key) > 0 ? 1 : 0;
      Flaws flaws;
      const auto copy = game.play(game.notation().read(text, flaws));
      ASSERT_TRUE(flaws.empty());
      const Move move{0, random.below(4)};
      const Outcome outcome = playthrough->play(move).outcome;
      ASSERT_EQ(copy->play(move).outcome, outcome);
      ASSERT_EQ(game.objects_in(copy->position()), game.objects_in(playthrough->position()));
      if (outcome == Outcome::won) break;
    }
  }
  EXPECT_GT(listed, 10);
}

TEST(PuzzleScriptGame, ListedObjectsAreChecked) {
  const ScriptGame game(SmallGame{""}.text());
  const auto code_for = [&](const std::string& listing) {
    Flaws flaws;
    const Board board = game.notation().read({{1, 2}, "P.", {{"objects", listing}}}, flaws);
    if (flaws.empty()) flaws = game.inspector().inspect(board);
    return flaws.empty() ? "" : flaws.front().code;
  };
  EXPECT_EQ(code_for("1,2 Ball glow;"), "");
  EXPECT_EQ(code_for("1,3 ball"), "bad-value");
  EXPECT_EQ(code_for("1,2 bell"), "bad-value");
  EXPECT_EQ(code_for("1,2 ball wall"), "overlap");
}

TEST(PuzzleScriptGame, TagsAndEventsComeFromTheRules) {
  const std::string rules = std::string(push_rule) + "\n[ < Player | Load ] -> [ < Player | < Load ] (pull)";
  const ScriptGame game(SmallGame{rules, "pct//ct./.p.//.../pct/...//..../pct./....", fill_targets}.text());
  const auto tags = [&](std::size_t level) { return Rater().rate(game, game.level(level), {}).tags; };
  EXPECT_THAT(tags(0),
              testing::AllOf(testing::Contains("needs-push"), testing::Not(testing::Contains("needs-pull"))));
  EXPECT_THAT(tags(1),
              testing::AllOf(testing::Contains("needs-pull"), testing::Not(testing::Contains("needs-push"))));
  EXPECT_THAT(tags(2), testing::Contains("needs-push"));
  EXPECT_THAT(tags(3), testing::Not(testing::Contains("needs-push"))) << "a longer way pulls";
  EXPECT_THAT(game.about().event_names, ElementsAre("push", "pull"));
  const Moves moves{{0, Direction::up}, {0, Direction::right}};
  EXPECT_THAT(game.events(game.level(1), moves), ElementsAre(0, 2));
}

TEST(PuzzleScriptGame, ProgressTowardTheWinConditionsLooksNearer) {
  for (const SmallGame& small :
       {SmallGame{push_rule, "p..c..t", fill_targets}, SmallGame{"", "p.#t/#...", "some Player on Target"},
        SmallGame{"late [ Player Mark ] -> [ Player ]", "p.m..m", "no Mark"},
        SmallGame{"late [ Player Mark ] -> win", "p...m"}}) {
    const ScriptGame game(small.text());
    const Board board = game.level(0);
    const auto playthrough = game.play(board);
    std::uint32_t last = ~0U;
    for (const Move move : Solver().solve(game, board, {}, Want::moves).moves) {
      std::uint32_t look = 0;
      game.evaluator(board)->evaluate(playthrough->state_key().data(), 1, {&look, 1});
      EXPECT_LT(look, std::exchange(last, look)) << small.levels;
      playthrough->play(move);
    }
    Rater rater;
    EXPECT_TRUE(replay(game, board, explain(rater, game, board, {}, Model::standard()).route).wins());
  }
}

TEST(PuzzleScriptGame, EndingsAndPicturesAreOnlyWarnedOf) {
  const ScriptGame game(SmallGame{push_rule, "p@//ct", fill_targets}.text());
  for (const auto& [level, code] : {std::pair(0, "starts-solved"), {1, "missing-start"}}) {
    const Flaws flaws = game.inspector().inspect(game.level(level));
    ASSERT_EQ(flaws.size(), 1U);
    EXPECT_EQ(flaws.front().code, code);
    EXPECT_EQ(flaws.front().harm, Harm::warning);
  }
}

TEST(PuzzleScriptGame, IdleObjectsAreFoundByName) {
  const ScriptGame game(SmallGame{push_rule, "pct#b", fill_targets}.text());
  Solver solver;
  const auto idle = find_idle(solver, game, game.level(0), {});
  ASSERT_EQ(idle.value().size(), 1U);
  EXPECT_EQ(idle->front().cells.front(), (Cell{0, 4}));
  EXPECT_EQ(idle->front().kind, "ball");
}

TEST(PuzzleScriptGame, TheTerminalShowsTheLegendInTheSpritesColours) {
  const ScriptGame game(SmallGame{.rules = "", .levels = "p.", .prelude = "color_palette amstrad"}.text());
  const std::vector<TextCell> cells = game.artist().glyphs(game.level(0), false);
  EXPECT_EQ(cells[0].text, "p ");
  EXPECT_EQ(cells[0].background, 21) << "pure blue";
  EXPECT_EQ(cells[1].background, 16) << "black";
}

TEST(PuzzleScriptLint, FindsRulesThatNeverFire) {
  const std::string rules =
      std::string(push_rule) +
      "\n[ Crate | Ball ] -> [ Ball | Ball ] (melt)\n[ Glow ] -> [ Spark ]\n[ Player ] -> [ Player Spark ]";
  EXPECT_THAT(findings_in({rules, "pct.b", fill_targets}),
              ElementsAre("54 unused-rule: the rule melt never fires in any level",
                          "55 unused-rule: the rule glow-spark never fires in any level"));
  EXPECT_THAT(findings_in({rules, "pct.b//pcbtg", fill_targets}), testing::IsEmpty());
}

TEST(PuzzleScriptLint, NamesTheRuleOfAnEndlessAgain) {
  EXPECT_THAT(findings_in({"[ Player Mark | Crate ] -> [ Player Mark | Twin ]\n[ Ball ] -> [ Crate ] "
                           "again\n[ Twin ] -> [ Ball ] again\n[ up Player ] -> restart",
                           "p.mc"}),
              ElementsAre(testing::AllOf(testing::HasSubstr("endless-again"),
                                         testing::EndsWith("in level 1, after the moves rrr"))));
}

TEST(PuzzleScriptLint, FindsALevelFarOutOfOrder) {
  const std::string hard = "....#/.c.c./.#.tp/#.#.t";
  EXPECT_THAT(findings_in({push_rule, hard + "//pct//p.ct//pc.t", fill_targets}),
              ElementsAre(testing::StartsWith("57 out-of-order: level 1")));
  EXPECT_THAT(findings_in({push_rule, "pct//p.ct//pc.t//" + hard, fill_targets}), testing::IsEmpty());
}

}  // namespace
}  // namespace levelsmith::puzzlescript
