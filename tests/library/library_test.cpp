#include <gmock/gmock.h>

#include <cmath>
#include <future>
#include <levelsmith/levelsmith.hpp>

#include "support/program.hpp"

namespace levelsmith::api {
namespace {

using testing::HasSubstr;

std::vector<Level> contest_sample() {
  return read(test::read_file(test::source_path("tests/fixtures/snakebird-sample.in")));
}

/// The message of the error, which must be of this kind.
std::string error_of(const std::function<void()>& action, Error::Kind kind = Error::Kind::input) {
  try {
    action();
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), kind) << error.what();
    return error.what();
  }
  return "nothing was thrown";
}

TEST(Library, ReadsSolvesAndRates) {
  const std::vector<Level> levels = contest_sample();
  ASSERT_EQ(levels.size(), 8);
  EXPECT_EQ(solve(levels[1]).status, Status::unsolvable);
  EXPECT_FALSE(rate(levels[1]).difficulty);
  EXPECT_EQ(solve(levels[7], {.max_states = 100}).status, Status::over_budget);

  const Rating rating = rate(levels[7]);
  EXPECT_EQ(rating.answer.length, 46);
  EXPECT_EQ(rating.states, 36968);
  EXPECT_EQ(rating.optimal_solutions, 330);
  EXPECT_EQ(rating.dead_states, 6118);
  EXPECT_TRUE(rating.exact);
  EXPECT_EQ(solve({.text = "S.G\n"}).solution, "rr");
}

TEST(Library, StepsThroughALevel) {
  const Level level{.text = "R..\n#.X\n###\n"};
  const Step first = play(level, "r").at(0);
  EXPECT_EQ(first.outcome, Outcome::playing);
  EXPECT_THAT(first.events, testing::ElementsAre("fall"));
  EXPECT_THAT(first.position.board, testing::ElementsAre("...", "#RX", "###"));
  EXPECT_EQ(play(first.position, "r").at(0).outcome, Outcome::won);
  const std::vector<Step> blocked = play(level, "dr");
  ASSERT_EQ(blocked.size(), 1);
  EXPECT_EQ(blocked[0].outcome, Outcome::refused);
  EXPECT_NE(blocked[0].reason, "");
  EXPECT_THAT(error_of([&] { play(level, "rq"); }), HasSubstr("character 2"));
}

TEST(Library, ValidatesAndExplains) {
  const std::vector<Validation> checked = validate("S.G\n\nS.?.G\n\nS.G\n", {.strict = true});
  ASSERT_EQ(checked.size(), 3);
  EXPECT_TRUE(checked[0].passed);
  EXPECT_FALSE(checked[1].passed || checked[1].level);
  EXPECT_EQ(checked[1].findings.at(0).line, 3);
  EXPECT_EQ(checked[2].findings.at(0).code, "duplicate");
  const std::string text = "name: A\n......\n>R.@.X\n######\n";
  const std::string printed =
      test::run_levelsmith({"explain", "-", "--format", "jsonl"}, {.input = text}).out;
  const std::string record = explain({.text = text});
  EXPECT_EQ(record.substr(record.find("\"board\"")), printed.substr(printed.find("\"board\"")));
}

TEST(Library, GeneratesAndQueriesWhatTheProgramDoes) {
  const test::TempFolder folder;
  const std::string database = folder.file("levels.db");
  test::run_levelsmith(
      {"generate", "--game", "laser-maze", "--count", "5", "--length", "20..", "--db", database});
  std::vector<RatedLevel> stored;
  query(database, {}, [&](const RatedLevel& found) { stored.push_back(found); });
  ASSERT_EQ(stored.size(), 5);

  const auto make = [] { return generate({.game = "laser-maze", .count = 5, .length = {.low = 20}}); };
  auto alongside = std::async(std::launch::async, make);
  for (const std::vector<RatedLevel>& made : {make(), alongside.get()}) {
    ASSERT_EQ(made.size(), 5);
    for (std::size_t i = 0; i < made.size(); ++i) {
      EXPECT_EQ(made[i].level.text, stored[i].level.text);
      EXPECT_EQ(made[i].rating.difficulty, rate(stored[i].level).difficulty);
    }
  }

  std::vector<int> lengths;
  query(database, {.sort = {"length:desc"}, .limit = 1},
        [&](const RatedLevel& found) { lengths.push_back(found.rating.answer.length); });
  ASSERT_EQ(lengths.size(), 1);
  for (const RatedLevel& level : stored) EXPECT_LE(level.rating.answer.length, lengths.front());
}

TEST(Library, NamesWhatIsWrong) {
  EXPECT_THAT(error_of([] { read(">R..X\n#####\n\n>R.?X\n#####\n"); }), HasSubstr(":4:4: error"));
  EXPECT_THAT(error_of([] { read("S.G\n", "chess"); }), HasSubstr("'chess' is not a game"));
  EXPECT_THAT(error_of([] { solve({}); }), HasSubstr("error"));
  EXPECT_THAT(error_of([] { rate({.text = "S.G\n\nS..G\n"}); }), HasSubstr("2 levels"));
  EXPECT_THAT(error_of([] { generate({}); }), HasSubstr("needs a game"));
  EXPECT_THAT(error_of([] { generate({.game = "snakebird", .rows = 8}); }), HasSubstr("8x0"));
  EXPECT_THAT(error_of([] { generate({.game = "sokoban", .symmetry = "round"}); }),
              HasSubstr("mirror, turn"));
  EXPECT_THAT(error_of([] { generate({.game = "snakebird", .length = {9, 3}}); }), HasSubstr("length"));

  const auto ask = [](const Query& wanted) { query("missing.db", wanted, [](const RatedLevel&) {}); };
  EXPECT_THAT(error_of([&] { ask({.difficulty = {.low = NAN}}); }), HasSubstr("difficulty"));
  EXPECT_THAT(error_of([&] { ask({.bands = {"tricky"}}); }), HasSubstr("not a band"));
  EXPECT_THAT(error_of([&] { ask({.tags = {"needs-fal"}}); }), HasSubstr("not a tag"));
  EXPECT_THAT(error_of([&] { ask({}); }, Error::Kind::storage), HasSubstr("no such database"));
}

}  // namespace
}  // namespace levelsmith::api
