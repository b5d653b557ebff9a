#include "engine/search/any_win.hpp"

#include <gmock/gmock.h>
#include <tbb/task_arena.h>

#include <nlohmann/json.hpp>

#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"
#include "engine/game/playthrough.hpp"
#include "games/puzzlescript/game/script_game.hpp"
#include "puzzlescript/random_game.hpp"
#include "puzzlescript/small_games.hpp"
#include "support/games.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;

const std::string over_the_wall =
    "game: snakebird-classic\n................\n................\n.......#........\n"
    ">>R.>>G#.......X\n################\n";

nlohmann::json record_printed_by(std::vector<std::string> arguments, const std::string& level,
                                 int exit_code) {
  arguments.insert(arguments.end(), {"--format", "jsonl"});
  const ProgramResult result = run_levelsmith(std::move(arguments), {.input = level});
  EXPECT_EQ(result.exit_code, exit_code) << result.err;
  return nlohmann::json::parse(result.out);
}

void expect_enclosed_win(const nlohmann::json& record, const std::string& text) {
  const Level level = parse_level(text);
  EXPECT_EQ(record.at("status"), "solvable");
  EXPECT_EQ(record.at("length"), nullptr);
  EXPECT_LT(record.at("lower_bound"), record.at("upper_bound"));
  const Moves moves =
      level.game->notation().read_moves(level.board, record.at("solution").get<std::string>()).moves;
  EXPECT_EQ(record.at("upper_bound"), moves.size());
  EXPECT_TRUE(replay(*level.game, level.board, moves).wins());
}

TEST(AnySolution, AgreesWithTheExactSearchInRandomGames) {
  std::array<int, 2> outcomes{};
  for (std::uint64_t seed = 0; seed < 250; ++seed) {
    const puzzlescript::ScriptGame game(puzzlescript::RandomGame(seed).text());
    const Board board = game.level(0);
    if (!game.inspector().inspect(board).empty()) continue;
    const Status exact = Solver().solve(game, board, {.max_states = 3'000}).status;
    if (exact == Status::over_budget) continue;
    const Status found = find_any_win(game, board, {}).status;
    EXPECT_TRUE(has_win(exact) ? has_win(found) : found == Status::unsolvable) << seed;
    ++outcomes.at(has_win(exact) ? 1 : 0);
  }
  EXPECT_THAT(outcomes, testing::Each(testing::Gt(10)));
}

TEST(AnySolution, WinsARoomOfCratesInAFewOfItsStates) {
  const puzzlescript::ScriptGame game(
      puzzlescript::SmallGame{.rules = "[ > Player | Crate ] -> [ > Player | > Crate ]",
                              .levels = "p........./..c.c.c.../........../..c.c.c.../........../t.t.t.t.tt/",
                              .wins = "all Crate on Target"}
          .text());
  const Budget budget{.max_states = 50'000};
  EXPECT_EQ(Solver().solve(game, game.level(0), budget).status, Status::over_budget);
  EXPECT_EQ(find_any_win(game, game.level(0), budget).status, Status::solvable);
}

TEST(AnySolution, IsTheSameOnAnyThreads) {
  const std::vector<Entry> samples =
      read_entries(read_file(source_path("tests/fixtures/snakebird-sample.in")));
  const Level& level = samples.back().level;
  const auto find_on = [&](int threads) {
    return tbb::task_arena(threads).execute([&] { return find_any_win(*level.game, level.board, {}); });
  };
  const Answer alone = find_on(1);
  ASSERT_EQ(alone.status, Status::solvable);
  const Answer together = find_on(2);
  EXPECT_EQ(alone.moves, together.moves);
  EXPECT_EQ(alone.reached.states, together.reached.states);
}

TEST(AnySolution, LosesItsDetoursWhenShortened) {
  const Level level = parse_level("solution: ddrruulldrrrrru\nS....G\n......\n......\n");
  const Moves win = given_win(level);
  ASSERT_EQ(win.size(), 15U);
  EXPECT_EQ(shorten_win(*level.game, level.board, win, {}).size(), 5U);
}

TEST(AnySolution, APassedDeadlineProvesNothing) {
  const Level level = parse_level(over_the_wall);
  Solver solver;
  const Budget late{.deadline = 0};
  EXPECT_EQ(best_answer(solver, *level.game, level.board, late, Want::moves).status, Status::over_budget);
  const Moves win = find_any_win(*level.game, level.board, {}).moves;
  EXPECT_EQ(best_answer(solver, *level.game, level.board, late, Want::moves, win).moves, win);
}

TEST(AnySolution, EveryCommandMakesDoWithIt) {
  expect_enclosed_win(record_printed_by({"solve", "--any"}, over_the_wall, 0), over_the_wall);
  EXPECT_EQ(record_printed_by({"solve", "--max-states", "2000"}, over_the_wall, 1).at("status"),
            "over-budget");
  expect_enclosed_win(record_printed_by({"solve", "--max-states", "2000", "--time", "1h"}, over_the_wall, 1),
                      over_the_wall);
  for (const char* command : {"rate", "explain"})
    expect_enclosed_win(record_printed_by({command, "--max-states", "2000"}, over_the_wall, 0),
                        over_the_wall);
  expect_enclosed_win(
      record_printed_by({"validate", "--solutions", "--strict", "--max-states", "2000"}, over_the_wall, 0),
      over_the_wall);
}

TEST(AnySolution, ALevelsOwnIsTakenAtOnceAndBeatenIfItCanBe) {
  const std::string text = "solution: ddrruulldrrrrru\nS....G\n......\n......\n";
  EXPECT_EQ(record_printed_by({"solve", "--any"}, text, 0).at("upper_bound"), 15);
  EXPECT_EQ(record_printed_by({"solve", "--max-states", "1"}, text, 1).at("upper_bound"), 15);
  const nlohmann::json checked = record_printed_by({"validate", "--max-states", "1"}, text, 0);
  EXPECT_EQ(checked.at("status"), "solvable");
  EXPECT_THAT(checked.at("diagnostics").dump(),
              testing::ContainsRegex("can be won in [0-9]+ moves, but the given solution takes 15"));
}

TEST(AnySolution, IsStoredQueriedAndPacked) {
  const TempFolder folder;
  folder.write("large.level", over_the_wall);
  const ProgramResult result = run_shell(
      "levelsmith import large.level --max-states 2000 >&2 && levelsmith import large.level --max-states 9 "
      ">&2 && "
      "levelsmith pack --count 1 --out pack.json >&2 && levelsmith rate pack.json --max-states 9 >&2 && "
      "levelsmith query --status solvable --format jsonl",
      {.folder = folder.path()});
  ASSERT_EQ(result.exit_code, 0) << result.err;
  expect_enclosed_win(nlohmann::json::parse(result.out), over_the_wall);
  EXPECT_THAT(result.err, HasSubstr("pack.json#1: ~"));
}

TEST(AnySolution, ASmallerBudgetLoosensNoStoredBound) {
  const TempFolder folder;
  folder.write("large.level", over_the_wall);
  const auto bounds_after = [&](const std::string& command) {
    const auto record =
        nlohmann::json::parse(run_shell("levelsmith " + command + " >&2; levelsmith query --format jsonl",
                                        {.folder = folder.path()})
                                  .out);
    return std::pair<int, int>(record.at("lower_bound"), record.at("upper_bound"));
  };
  const std::pair<int, int> first = bounds_after("import large.level --max-states 2000");
  EXPECT_EQ(bounds_after("rerate --all --max-states 2"), first);
  EXPECT_EQ(bounds_after("import large.level --max-states 2"), first);
}

TEST(AnySolution, ValidateNamesTheLevelsThatAreLeftOpen) {
  const ProgramResult result =
      run_levelsmith({"validate", "--max-states", "20"},
                     {.input = "name: Wide\n" + over_the_wall + "\ngame: laser-maze\nS.G\n"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.out, testing::ContainsRegex("--level:\n  <stdin>:[0-9]+ .Wide.\n2 levels: 1 passed"));
}

TEST(AnySolution, GivesALargePlainRoomALowEstimate) {
  const std::string room =
      "############\n#@         #\n# $ $ $ $  #\n#          #\n#  $ $ $ $ #\n#          #\n# ........ #\n"
      "#          #\n############\n";
  const nlohmann::json record = record_printed_by({"rate", "--max-states", "3000"}, room, 0);
  EXPECT_EQ(record.at("estimate"), true);
  EXPECT_LT(record.at("difficulty"), 40);
}

TEST(FewestPushes, HaveTheirOwnFieldAndLeaveLengthToMoves) {
  const nlohmann::json record =
      record_printed_by({"solve", "--pushes"}, "#######\n#@    #\n#  $  #\n#    .#\n#######\n", 0);
  EXPECT_EQ(record.at("fewest_pushes"), 3);
  EXPECT_EQ(record.at("pushes"), 3);
  EXPECT_EQ(record.at("length"), nullptr);
  EXPECT_GT(record.at("upper_bound"), 3);
}

TEST(FewestPushes, AreOnlyForAGameThatHasThem) {
  const ProgramResult result = run_levelsmith({"solve", "--pushes"}, {.input = over_the_wall});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("does not count pushes"));
}

}  // namespace
}  // namespace levelsmith::test
