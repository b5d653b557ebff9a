#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/calibration/calibration.hpp"
#include "engine/calibration/model_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/random.hpp"
#include "engine/game/evaluator.hpp"
#include "samples.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const Game& game() {
  return *find_game("snakebird");
}

/// Far from the built-in ones.
constexpr PerFactor true_weights{{0.5, 0, 0, 0, 3, 0, 0.5}};

/// Near enough to a standard normal draw.
double noise(Random& random) {
  double sum = -6;
  for (int i = 0; i < 12; ++i) sum += random.fraction();
  return sum;
}

const std::string& played_text() {
  static const std::string text =
      generated_text("--game snakebird --size 6x6 --count 200 --difficulty 5..55");
  return text;
}

/// The hardship is the true points, without noise.
std::vector<Observation> true_observations() {
  std::vector<Observation> observations;
  Rater rater;
  for (const Level& level : levels_in(played_text())) {
    const Score score = rater.score(game(), level.board, {});
    observations.push_back({score.factors, score.length, total_points(score.factors, true_weights)});
  }
  return observations;
}

/// As the web player exports them: eight players, of different speeds.
std::string simulated_export(std::size_t levels) {
  const std::vector<Level> played = levels_in(played_text());
  const std::vector<Observation> truth = true_observations();
  Random random(3);
  std::string csv = "id,name,player,solved,seconds,moves,attempts,undos,hints\n";
  for (int player = 0; player < 8; ++player) {
    const double slowness = noise(random);
    for (std::size_t i = 0; i < levels; ++i) {
      csv += fmt::format("{},,p{},1,{:.1f},20,1,0,0\n", level_id(game(), played[i].board), player,
                         std::exp2(3 + truth[i].hardship + slowness + 0.3 * noise(random)));
    }
  }
  return csv;
}

void expect_true_proportions(const PerFactor& weights, double tolerance) {
  double fitted_points = 0;
  double true_points = 0;
  for (const Observation& seen : true_observations()) {
    fitted_points += total_points(seen.sizes, weights);
    true_points += seen.hardship;
  }
  for (const Factor factor : all_factors) {
    EXPECT_NEAR(weights[factor] * true_points / fitted_points, true_weights[factor], tolerance)
        << name_of(factor);
  }
}

TEST(Calibration, RecoversExactWeightsAndKeepsTheMean) {
  const std::vector<Observation> observations = true_observations();
  const PerFactor& built_in = Model::standard().weights(game());
  const PerFactor weights = fit_weights(observations, built_in);
  expect_true_proportions(weights, 0.02);
  double shift = 0;
  for (const Observation& seen : observations)
    shift += total_points(seen.sizes, weights) - total_points(seen.sizes, built_in);
  EXPECT_NEAR(shift, 0, 1e-6);
}

TEST(Calibration, AFactorThatNeverVariesKeepsItsWeight) {
  std::vector<Observation> observations = true_observations();
  for (Observation& seen : observations) seen.sizes[Factor::traps] = 0;
  EXPECT_EQ(fit_weights(observations, {{1, 1, 1, 1, 7, 1}})[Factor::traps], 7);
}

TEST(Calibration, FindsNothingInShuffledResults) {
  std::vector<Observation> observations = true_observations();
  observations.resize(40);
  Random random(1);
  int found = 0;
  for (int shuffle = 0; shuffle < 100; ++shuffle) {
    for (int i = 39; i > 0; --i)
      std::swap(observations[i].hardship, observations[random.below(i + 1)].hardship);
    found += calibrate(observations, Model::standard().weights(game())).conclusion ==
                     Calibration::Conclusion::fitted
                 ? 1
                 : 0;
  }
  // A test at this level is wrong about once in a hundred.
  EXPECT_LE(found, 3);
}

TEST(Calibration, SpearmanSharesRanksAmongTies) {
  const std::vector<double> x{1, 2, 2, 4, 50};
  const Correlation found = rank_correlation(x, std::vector<double>{1, 3, 2, 5, 4});
  EXPECT_NEAR(found.value, 8.5 / std::sqrt(9.5 * 10), 1e-12);
  EXPECT_LT(found.low, found.value);
  EXPECT_EQ(rank_correlation(x, std::vector(5, 1.0)).value, 0);
}

TEST(Calibration, ALevelIsNotHardBecauseSlowPlayersPlayedIt) {
  // Player 1 is slower by 4, and alone plays level 8, which is easier than the others.
  std::vector<Trial> trials{{8, 1, 7}};
  for (std::size_t level = 0; level < 8; ++level) trials.insert(trials.end(), {{level, 0, 5}, {level, 1, 9}});
  const std::vector<double> hardships = hardship_by_level(trials, 9);
  EXPECT_NEAR(hardships[8], hardships[0] - 2, 0.3);
}

TEST(Calibration, GivingUpNeverMakesALevelEasier) {
  const std::vector<Trial> trials{{0, 0, 5}, {1, 0, 5}, {1, 0, 1, true}, {2, 0, 5}, {2, 0, 5, true}};
  const std::vector<double> hardships = hardship_by_level(trials, 3);
  EXPECT_NEAR(hardships[1], hardships[0], 1e-6);
  EXPECT_NEAR(hardships[2], hardships[0] + 0.5, 1e-6);
}

class CalibrateCommand : public testing::Test {
 protected:
  ProgramResult run(const std::string& csv, const std::string& options = "") {
    folder.write("played.level", played_text());
    folder.write("tests.csv", csv);
    return run_shell("levelsmith calibrate tests.csv --levels played.level " + options,
                     {.folder = folder.path()});
  }

  TempFolder folder;
};

TEST_F(CalibrateCommand, WritesAModelThatRateUses) {
  const ProgramResult result = run(simulated_export(200), "--format jsonl");
  ASSERT_EQ(result.exit_code, 0) << result.err;
  const auto report = nlohmann::json::parse(result.out);
  EXPECT_GT(report["fitted"]["low"], 0.95);
  EXPECT_GT(report["fitted"]["spearman"], report["length"]["high"]);
  const Model model = parse_model(read_file(folder.file("model.json")), all_games());
  expect_true_proportions(model.weights(game()), 0.3);
  EXPECT_THAT(
      run_shell("echo S..G | levelsmith rate --model model.json --format jsonl", {.folder = folder.path()})
          .out,
      HasSubstr(model.version));
}

TEST_F(CalibrateCommand, FindsLevelsInADatabaseAndNamesThoseItCannot) {
  const ProgramResult from_files = run(simulated_export(30) + "nowhere,,p1,1,5,1,1,0,0\n7,,p1,1,5,1,1,0,0\n");
  const ProgramResult stored = run_shell(
      "levelsmith import played.level >/dev/null && levelsmith calibrate tests.csv --out model.json",
      {.folder = folder.path()});
  EXPECT_THAT(stored.out, HasSubstr("240 rows of \"seconds\" on 30 levels"));
  EXPECT_EQ(stored.out, from_files.out);
  EXPECT_THAT(stored.err,
              AllOf(HasSubstr("tests.csv:242: warning: no level in levels.db has the id or name \"nowhere\""),
                    HasSubstr("Left out 2 rows")));
}

TEST_F(CalibrateCommand, WritesNothingFromThinOrMeaninglessData) {
  const ProgramResult thin = run(simulated_export(5));
  EXPECT_EQ(thin.exit_code, 1);
  EXPECT_THAT(thin.out, HasSubstr("too thin"));
  const ProgramResult flat = run(simulated_export(50), "--measure attempts");
  EXPECT_EQ(flat.exit_code, 1);
  EXPECT_THAT(flat.out, HasSubstr("Nothing found"));
  EXPECT_FALSE(std::filesystem::exists(folder.file("model.json")));
}

TEST_F(CalibrateCommand, TakesCountsAndLeavesOutACollectionAtATime) {
  const std::vector<Level> played = levels_in(played_text());
  const std::vector<Observation> truth = true_observations();
  std::string tsv = "name\tcollection\tplayed\tsolved\n";
  for (std::size_t i = 0; i < 60; ++i) {
    tsv += fmt::format("{}\tset {}\t1,000\t{:.0f}\n", level_id(game(), played[i].board), i % 4,
                       900 - 100 * truth[i].hardship);
  }
  const auto report = nlohmann::json::parse(run(tsv, "--format jsonl").out);
  EXPECT_GT(report["fitted"]["within"], 0.99);
  EXPECT_LT(report["length"]["within"], 0.9);
  EXPECT_THAT(run(tsv + "x\tset 1\t3\t4\n", "--out model.json").err,
              HasSubstr("tests.csv:62: \"4\" under \"solved\" is more than the plays"));
}

TEST_F(CalibrateCommand, NeverOverwritesItsInput) {
  const std::string csv = simulated_export(30);
  EXPECT_EQ(run(csv, "--out tests.csv").exit_code, 2);
  EXPECT_EQ(read_file(folder.file("tests.csv")), csv);
}

TEST(ModelFile, RoundTripsAndRefusesWhatIsWrong) {
  const Model model = Model::with({{"laser-maze", true_weights}});
  EXPECT_EQ(parse_model(model_text(model), all_games()).version, model.version);
  EXPECT_NE(model.version, Model::standard().version);
  for (const char* text :
       {"", "[]", R"({"formula":"0","weights":{}})", R"({"formula":"1","weights":{"chess":{}}})",
        R"({"formula":"1","weights":{"snakebird":{"luck":1}}})",
        R"({"formula":"1","weights":{"snakebird":{"traps":-1}}})"}) {
    EXPECT_THROW(parse_model(text, all_games()), InputError) << text;
  }
}

}  // namespace
}  // namespace levelsmith::test
