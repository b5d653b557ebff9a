#include <gmock/gmock.h>

#include "engine/design/edit/idle.hpp"
#include "engine/design/generate/generator.hpp"
#include "engine/game/notation.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/rating/explanation.hpp"
#include "engine/rating/rater.hpp"
#include "games/puzzlescript/design/terrain.hpp"
#include "puzzlescript/small_games.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace levelsmith::puzzlescript {
namespace {

using testing::HasSubstr;

std::string ice_text() {
  return test::read_file(test::source_path("docs/ice.txt"));
}

std::vector<RatedLevel> generated_by(generation::Recipe recipe, std::size_t count = 2) {
  std::vector<RatedLevel> levels;
  recipe.count = count;
  generation::generate(generation::make_plan(std::move(recipe)), {},
                       {.deliver = [&](const generation::Delivery& delivery) {
                         levels.insert(levels.end(), delivery.added.begin(), delivery.added.end());
                       }});
  EXPECT_EQ(levels.size(), count);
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
  EXPECT_TRUE(habits.is_enclosed);
}

TEST(PuzzleScriptDesign, LearnsWhatAlwaysStandsBesideAPiece) {
  const ScriptGame game(SmallGame{push_rule, "p......../.cb.cb.cb/........./cb.cb.cb./........./.cb.....t",
                                  "all Target on Crate"}
                            .text());
  EXPECT_THAT(Habits(game).kinds[item_named(game, "crate")].needs_neighbour,
              testing::ElementsAre(false, true, false, false));
}

TEST(PuzzleScriptDesign, KeepsTheRoomEnclosedAndAsOpenAsTheGamesOwn) {
  const ScriptGame game(SmallGame{push_rule, "..####../###..###/#..c...#/#.p..t.#/#......#/###..###/..####..",
                                  "all Target on Crate"}
                            .text());
  const Habits habits(game);
  for (const RatedLevel& rated : generated_by({.game = &game})) {
    EXPECT_FALSE(leaks(habits, Sketch(rated.level.board)));
    EXPECT_GT(room_share(habits, Sketch(rated.level.board)), 0.6 * habits.usual_room);
  }
}

TEST(PuzzleScriptDesign, ARunShowsNamedRulesThatTheFilesLevelsLack) {
  const std::string rules =
      std::string(push_rule) + "\n[ > Player | Twin | no Wall no Load ] -> [ | Twin | Player ] (hop)";
  const ScriptGame game(
      SmallGame{rules, "#######/#p....#/#.c..t#/#.....#/#######", "all Target on Crate"}.text());
  std::set<std::string> tags;
  for (const RatedLevel& rated : generated_by({.game = &game}, 6))
    tags.insert(rated.rating.tags.begin(), rated.rating.tags.end());
  EXPECT_THAT(tags, testing::Contains("needs-hop"));
}

TEST(PuzzleScriptDesign, KeepsAChequeredFloor) {
  const ScriptGame game(
      SmallGame{push_rule, "#######/#pg.g.#/#g.c.g#/#.g.gt#/#g.g.g#/#######", "all Target on Crate"}.text());
  const Habits habits(game);
  for (const RatedLevel& rated : generated_by({.game = &game, .size = Size{6, 7}})) {
    const Sketch sketch(rated.level.board);
    int strays = 0;
    for (int index = 0; index < sketch.size.area(); ++index)
      strays +=
          habits.is_floor(sketch.cells[index]) && sketch.cells[index].empty() != (index % 2 == 0) ? 1 : 0;
    EXPECT_LE(strays, 1) << "only a piece that is taken away leaves bare floor";
  }
}

TEST(PuzzleScriptDesign, AStopEndsTheStudyAndTheRun) {
  const ScriptGame game(ice_text());
  const std::atomic<bool> stop = true;
  EXPECT_FALSE(game.designer().study({.stop = &stop}));
  EXPECT_EQ(generation::generate(generation::make_plan({.game = &game}, &stop), {},
                                 {.deliver = [](const generation::Delivery&) {}}, &stop),
            generation::Ending::interrupted);
  EXPECT_EQ(generation::make_plan({.game = &game}).recipe.length.low, 2) << "what was cut short is not kept";
}

TEST(PuzzleScriptDesign, FillsATemplateRoundItsLockedPieces) {
  const ScriptGame game(ice_text());
  Board board = game.level(0);
  std::vector<bool> locked(board.size.area());
  for (const Piece& piece : board.pieces) locked[board.size.index(piece.cells.front())] = true;
  const Sketch before(board);
  for (const RatedLevel& rated :
       generated_by({.game = &game, .board_template = BoardTemplate{&game, board, locked}})) {
    const Sketch after(rated.level.board);
    for (std::size_t index = 0; index < locked.size(); ++index)
      EXPECT_TRUE(!locked[index] || after.cells[index] == before.cells[index]);
    EXPECT_EQ(after.count(item_named(game, "player")), 1);
  }
}

class OwnGame : public testing::TestWithParam<std::string> {
 protected:
  std::string text = test::read_file(test::source_path("tests/puzzlescript/games/" + GetParam() + ".txt"));
  ScriptGame game{text};
};

TEST_P(OwnGame, EveryNamedRuleGetsALessonThatCannotBeWonWithoutIt) {
  ASSERT_GE(game.about().mechanics.size(), 2U);
  const Habits habits(game);
  for (const Mechanic& mechanic : game.about().mechanics) {
    const std::size_t end = text.find("(" + std::string(mechanic.tag.substr(6)) + ")");
    const ScriptGame without(std::string(text).insert(end, "cancel "));
    for (const RatedLevel& rated : generated_by({.game = &game, .lesson = std::string(mechanic.tag)}, 1)) {
      Flaws flaws;
      const Board board = without.notation().read(game.notation().write(rated.level.board), flaws);
      EXPECT_EQ(Solver().solve(without, board, {}).status, Status::unsolvable) << mechanic.tag;
      for (const int item : restless_items(game, rated.level.board)) EXPECT_FALSE(habits.kinds[item].rests);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(PuzzleScriptDesign, OwnGame,
                         testing::Values("gravity", "pulling", "switches", "twins"));

TEST(PuzzleScriptDesign, RulesThatKeepTheBooksAreNoMechanics) {
  std::string text =
      SmallGame{
          "[ Spark ] -> [ ] (sweep)\n"
          "[ Hero ] -> [ Hero Spark ] (mark)\n"
          "[ > Player | no Wall no Load ] -> [ | Player ]\n"
          "[ > Player | Wall ] -> [ Player | Wall ]\n"
          "[ Mark ] -> [ Mark Glow ]\n"
          "[ > Player Spark | Crate no Glow ] -> [ > Player Spark | > Crate ]\n"
          "[ Ball ] -> [ down Ball ] (roll)",
          "pct", "all Target on Crate"}
          .text();
  text.replace(text.find("Spark s"), 7, "Spark");
  text.erase(text.find("! = Hero"), text.find("SOUNDS") - text.find("! = Hero"));
  EXPECT_THAT(ScriptGame(text).essence().rule_names, testing::ElementsAre("player-spark-crate", "roll"));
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

TEST(PuzzleScriptCommands, MechanicsListsTheRulesAndTheLevelsThatNeedThem) {
  const test::ProgramResult result = run_on_script(ice_text(), "levelsmith mechanics ice.txt");
  EXPECT_THAT(result.out, HasSubstr("(brake)\n             needed in level 2\n"));
  EXPECT_THAT(test::read_file(test::source_path("docs/adding-a-game.md")), HasSubstr(result.out));
  EXPECT_EQ(run_on_script(ice_text(), "levelsmith mechanics --game ice.txt").out, result.out);
  EXPECT_THAT(run_on_script(ice_text(), "levelsmith mechanics ice.txt --format jsonl").out,
              HasSubstr(R"("levels":[{"file":"ice.txt","level":2}])"));
  EXPECT_THAT(run_on_script("", "levelsmith mechanics --game snakebird").out, HasSubstr("a bird falls\n"));
}

TEST(PuzzleScriptCommands, TweakAddsAndRemovesWhatAWinConditionNames) {
  const std::string text = SmallGame{push_rule, "#######/#pct#t#/#######", "all Target on Crate"}.text();
  EXPECT_THAT(run_on_script(text, "levelsmith tweak ice.txt --goal solvable --tiles . --format level").out,
              HasSubstr("#pct#.#"));
}

TEST(PuzzleScriptCommands, AGameThatCannotBeWonStopsWithAdvice) {
  const std::string text = SmallGame{"", "####/#p.#/#ct#/####", "all Target on Ball"}.text();
  const test::ProgramResult result = run_on_script(text, "levelsmith generate --game ice.txt --size 4x4");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.err, HasSubstr("no board could be won"));
}

TEST(PuzzleScriptCommands, PolishTakesIdlePiecesAndFillsSealedFloor) {
  const std::string text = SmallGame{push_rule, "########/#pct##b#/########", "all Target on Crate"}.text();
  EXPECT_THAT(run_on_script(text, "levelsmith polish ice.txt").out,
              HasSubstr("########\n#pct####\n########"));
}

}  // namespace
}  // namespace levelsmith::puzzlescript
