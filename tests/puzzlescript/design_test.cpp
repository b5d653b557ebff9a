#include <gmock/gmock.h>

#include "engine/design/edit/idle.hpp"
#include "engine/design/generate/generator.hpp"
#include "engine/game/notation.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/rating/explanation.hpp"
#include "engine/rating/rater.hpp"
#include "games/puzzlescript/design/habits.hpp"
#include "puzzlescript/small_games.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace levelsmith::puzzlescript {
namespace {

using testing::HasSubstr;

std::string ice_text() {
  return test::read_file(test::source_path("docs/ice.txt"));
}

std::vector<RatedLevel> generated_by(generation::Recipe recipe) {
  std::vector<RatedLevel> levels;
  recipe.count = 2;
  generation::generate(generation::make_plan(std::move(recipe)), {},
                       {.deliver = [&](const generation::Delivery& delivery) {
                         levels.insert(levels.end(), delivery.added.begin(), delivery.added.end());
                       }});
  EXPECT_EQ(levels.size(), 2U);
  return levels;
}

int item_named(const Game& game, std::string_view noun) {
  return static_cast<int>(std::ranges::find(game.about().items, noun, &PieceType::noun) -
                          game.about().items.begin());
}

TEST(PuzzleScriptDesign, LearnsWhatLevelsLookLike) {
  const ScriptGame game(SmallGame{
      push_rule, "######/#pc.t#/######//########/#pcct.t#/########//#######/#cc.tt#/#..p..#/#######",
      "all Target on Crate"}
                            .text());
  const Habits habits(game);
  const auto kind = [&](std::string_view noun) { return habits.kinds[item_named(game, noun)]; };
  EXPECT_TRUE(habits.has_border);
  EXPECT_TRUE(kind("wall").is_terrain);
  EXPECT_TRUE(kind("hero").has_fixed_count);
  EXPECT_THAT(kind("crate").bundle,
              testing::UnorderedElementsAre(item_named(game, "crate"), item_named(game, "target")));
  EXPECT_THAT(kind("crate").needs_neighbour, testing::ElementsAre(true, false, false, true));
}

TEST(PuzzleScriptDesign, LevelsAreNewTightAndAsLongAsTheGamesOwn) {
  const ScriptGame game(ice_text());
  Solver solver;
  for (const RatedLevel& rated : generated_by({.game = &game})) {
    EXPECT_GE(rated.rating.answer.length, 2);
    EXPECT_TRUE(replay(game, rated.level.board, rated.rating.answer.moves).wins());
    EXPECT_THAT(find_idle(solver, game, rated.level.board, {}).value(), testing::IsEmpty());
    for (std::size_t own = 0; own < game.script().levels.size(); ++own)
      EXPECT_NE(rated.id, level_id(game, game.level(own)));
  }
}

TEST(PuzzleScriptDesign, KeepsToASizeACountAndCounterMoves) {
  const ScriptGame game(ice_text());
  Rater rater;
  for (const RatedLevel& rated : generated_by({.game = &game,
                                               .size = Size{6, 9},
                                               .counts = {{"snow", {1, 1}}},
                                               .counter_moves = {2, std::nullopt}})) {
    EXPECT_EQ(rated.level.board.size, (Size{6, 9}));
    EXPECT_EQ(Sketch(rated.level.board).count(item_named(game, "snow")), 1);
    EXPECT_GE(rated.rating.counter_moves, 2);
    const Explanation told = explain(rater, game, rated.level.board, {}, Model::standard());
    EXPECT_EQ(std::ranges::count(told.steps, true, &RouteStep::is_counter_move), rated.rating.counter_moves);
  }
  EXPECT_THROW(generation::make_plan({.game = &game, .counts = {{"snwo", {1, 1}}}}), InputError);
}

TEST(PuzzleScriptDesign, ALessonNeedsItsRule) {
  const ScriptGame game(ice_text());
  const std::string rule = "[ | Player Snow ] (brake)";
  std::string text = ice_text();
  const ScriptGame without(text.replace(text.find(rule), rule.size(), "cancel"));
  for (const RatedLevel& rated : generated_by({.game = &game, .lesson = "needs-brake"})) {
    Flaws flaws;
    const Board board = without.notation().read(game.notation().write(rated.level.board), flaws);
    EXPECT_EQ(Solver().solve(without, board, {}).status, Status::unsolvable);
  }
}

test::ProgramResult run_on_script(const std::string& text, const std::string& command) {
  const test::TempFolder folder;
  folder.write("ice.txt", text);
  return test::run_shell(command, {.folder = folder.path()});
}

TEST(PuzzleScriptCommands, TheTutorialsGamePassesAsTheTutorialShows) {
  const test::ProgramResult result = run_on_script(ice_text(), "levelsmith validate ice.txt --strict");
  EXPECT_EQ(result.exit_code, 0) << result.out;
  EXPECT_THAT(test::read_file(test::source_path("docs/adding-a-game.md")), HasSubstr(result.out));
}

TEST(PuzzleScriptCommands, ValidateChecksTheWholeFileAndPassesEndings) {
  const std::string rules = std::string(push_rule) + "\n[ Ball ] -> [ ] (pop)";
  const std::string text = SmallGame{rules, "pct//p@//ct", "all Target on Crate"}.text();
  const test::ProgramResult result = run_on_script(text, "levelsmith validate ice.txt");
  EXPECT_EQ(result.exit_code, 0) << result.out;
  EXPECT_THAT(result.out, HasSubstr("ice.txt:54:1: warning: the rule pop never fires"));
  EXPECT_THAT(result.out, HasSubstr("3 levels: 3 passed, 0 failed; 0 errors, 3 warnings\n"));
  EXPECT_THAT(run_on_script(text, "levelsmith validate ice.txt --level 1 --strict").out,
              HasSubstr("0 warnings"));

  const std::string endless =
      SmallGame{
          "[ Crate ] -> [ Twin ] again\n[ Ball ] -> [ Crate ] again\n[ Twin ] -> [ Ball ] again\n[ up Hero ] "
          "-> win",
          "p#c"}
          .text();
  const test::ProgramResult failed = run_on_script(endless, "levelsmith validate ice.txt");
  EXPECT_EQ(failed.exit_code, 1);
  EXPECT_THAT(failed.out, testing::AllOf(HasSubstr("endless-again"), HasSubstr("1 passed")));
}

TEST(PuzzleScriptCommands, PolishTakesIdlePiecesAndFillsSealedFloor) {
  const std::string text = SmallGame{push_rule, "########/#pct##b#/########", "all Target on Crate"}.text();
  EXPECT_THAT(run_on_script(text, "levelsmith polish ice.txt").out,
              HasSubstr("########\n#pct####\n########"));
}

}  // namespace
}  // namespace levelsmith::puzzlescript
