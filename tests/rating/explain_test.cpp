#include <nlohmann/json.hpp>
#include <numeric>

#include "conformance/every_game.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/rating/explanation.hpp"
#include "oracle/oracle.hpp"
#include "samples.hpp"

namespace levelsmith::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Board position_after(const Level& level, const Moves& moves) {
  const auto playthrough = level.game->play(level.board);
  for (const Move move : moves) EXPECT_EQ(playthrough->play(move).outcome, Outcome::playing);
  return playthrough->position();
}

/// Returns how many traps it checked.
std::size_t check_explanation(const Level& level) {
  Rater rater;
  const Explanation told = explain(rater, *level.game, level.board, {}, Model::standard());
  double points = 0;
  for (const Explanation::Part& part : told.parts) points += part.points;
  EXPECT_NEAR(points, *told.rating.difficulty, 1e-9);
  EXPECT_TRUE(oracle::wins(*level.game, level.board, told.route));
  EXPECT_LE(std::accumulate(told.heat.begin(), told.heat.end(), 0.0), 1 + 1e-9);
  for (const Mistake& trap : told.traps) {
    EXPECT_TRUE(trap.is_trap);
    EXPECT_TRUE(told.counts_decisions || told.steps[trap.moves.size() - 1].is_beside_trap);
  }
  for (const Mistake& mistake : told.mistakes) {
    const auto truth = oracle::examine(*level.game, position_after(level, mistake.moves), 100'000);
    EXPECT_EQ(mistake.is_trap, !truth->length);
    if (mistake.is_trap && !told.counts_decisions) {
      EXPECT_EQ(mistake.positions, std::min<std::uint64_t>(truth->metrics.states, Mistake::most_positions));
    }
  }
  return told.traps.size();
}

using Explanations = EveryGame;

TEST_P(Explanations, AddUpAndHoldInPlay) {
  std::size_t traps = 0;
  for (const Level& level : levels_in(sample_text(game()))) traps += check_explanation(level);
  if (game().name() != "laser-maze") {
    EXPECT_GT(traps, 0);
  }
}

RUN_FOR_EVERY_GAME(Explanations);

TEST(Explain, NamesTheRightBird) {
  EXPECT_GT(check_explanation(last_contest_sample()), 0);
}

TEST(Explain, ADropIsAPointOfNoReturnAndAWalkIsNot) {
  const Level level = parse_level("R...\n##.#\n##.#\n##..\n###X\n");
  Rater rater;
  std::vector<bool> marks;
  for (const RouteStep& step : explain(rater, *level.game, level.board, {}, Model::standard()).steps) {
    marks.push_back(step.is_point_of_no_return);
  }
  EXPECT_THAT(marks, testing::ElementsAre(false, true, false));
}

const std::string corridor = source_path("tests/fixtures/corridor.level");

TEST(Explain, PrintsEachPart) {
  const ProgramResult result = run_levelsmith({"explain", corridor});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("easy, 148 moves"), HasSubstr("tenths of the failed plays"),
                    HasSubstr("Difficulty along the route, 3 moves to a column"), HasSubstr("Key moves"),
                    HasSubstr("Where players go wrong"), Not(HasSubstr("\x1b"))));
}

TEST(Explain, GivesTheRecordOfRateAndMore) {
  nlohmann::json record =
      nlohmann::json::parse(run_levelsmith({"explain", corridor, "--format", "jsonl"}).out);
  EXPECT_EQ(record["factors"].size(), 4);
  EXPECT_EQ(record["steps"].size(), 148);
  for (const char* field : {"factors", "route", "steps", "key_moves", "traps", "mistakes", "heat"})
    EXPECT_EQ(record.erase(field), 1);
  EXPECT_EQ(record, nlohmann::json::parse(run_levelsmith({"rate", corridor, "--format", "jsonl"}).out));
}

TEST(Explain, DrawsOneLevelAndKeepsItsNameAsText) {
  const ProgramResult result =
      run_levelsmith({"explain", "--format", "svg"}, {.input = "name: <b>&\nS..G\n##<#\n"});
  EXPECT_THAT(result.out, AllOf(HasSubstr("<svg"), HasSubstr("<title>&lt;b&gt;&amp;: ")));
  const ProgramResult two = run_levelsmith({"explain", "--format", "svg"}, {.input = "S.G\n\nS..G\n"});
  EXPECT_EQ(two.exit_code, 2);
  EXPECT_EQ(two.out, "");
}

TEST(Explain, SaysWhyThereIsNoRoute) {
  const ProgramResult walled = run_levelsmith({"explain"}, {.input = "S#G\n"});
  EXPECT_EQ(walled.exit_code, 0);
  EXPECT_THAT(walled.out, HasSubstr("unsolvable"));
  const ProgramResult cut = run_levelsmith({"explain", corridor, "--max-states", "50"});
  EXPECT_EQ(cut.exit_code, 1);
  EXPECT_THAT(cut.out, AllOf(HasSubstr("an estimate"), HasSubstr("Raise --time, --max-states")));
  EXPECT_EQ(run_levelsmith({"explain"}, {.input = "S.q.G\n"}).exit_code, 2);
}

}  // namespace
}  // namespace levelsmith::test
