#include <algorithm>

#include "conformance/every_game.hpp"
#include "oracle/wild_boards.hpp"
#include "samples.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

using Scale = EveryGame;

/// The canonical board is a mirrored, turned or recoloured copy of most boards.
TEST_P(Scale, IsTheSameForEveryCopyOfAPuzzleAtAnyBudget) {
  std::vector<Board> boards;
  for (const Level& level : levels_in(sample_text(game()))) boards.push_back(level.board);
  Random random(5);
  for (int i = 0; i < 400; ++i) boards.push_back(oracle::wild_board(game(), random));
  Rater rater;
  int copies = 0;
  int estimates = 0;
  for (const Board& board : boards) {
    const Board copy = game().canonical(board);
    for (const std::uint64_t states : {40, 400, 5000}) {
      const Rating rating = rater.rate(game(), board, {.max_states = states});
      const Rating other = rater.rate(game(), copy, {.max_states = states});
      ASSERT_EQ(rating.difficulty, other.difficulty) << board.tiles << " at " << states;
      ASSERT_EQ(rating.tags, other.tags) << board.tiles << " at " << states;
      copies += rating.difficulty && copy != board ? 1 : 0;
      estimates += rating.is_estimate() && copy != board ? 1 : 0;
    }
  }
  EXPECT_GT(copies, 50);
  EXPECT_GT(estimates, 5);
}

TEST_P(Scale, DoesNotDependOnWhatWasRatedBefore) {
  Rater used;
  for (const Level& level : levels_in(sample_text(game()))) {
    EXPECT_EQ(used.score(game(), level.board, {}).difficulty, rating_of(level).difficulty);
  }
}

RUN_FOR_EVERY_GAME(Scale);

TEST(Corridors, RateBelowTheLastContestSample) {
  const double sample = rating_of(last_contest_sample()).difficulty.value();
  EXPECT_GE(band_of(sample), Band::hard);
  EXPECT_LE(band_of(difficulty_of(read_file(source_path("tests/fixtures/corridor.level")))), Band::easy);
  const std::string fresh =
      generated_text("--game snakebird --size 8x8 --objective length --count 3 --candidates 40000");
  for (const Level& level : levels_in(fresh)) {
    const Rating rating = rating_of(level);
    EXPECT_GT(rating.answer.length, 46);
    EXPECT_LT(rating.difficulty.value(), sample);
  }
}

std::string winding_maze(int side, int lane_width) {
  std::string text;
  for (int row = 0; row < side; ++row) {
    const bool is_wall = row % (lane_width + 1) == lane_width;
    std::string line(side, is_wall ? '#' : '.');
    if (is_wall) line[row / (lane_width + 1) % 2 == 0 ? side - 1 : 0] = '.';
    text += line + '\n';
  }
  text.front() = 'S';
  text[text.rfind('.')] = 'G';
  return text;
}

TEST(Corridors, AMazeWithoutTurretsIsForBeginnersHoweverLong) {
  for (const auto& [side, lane_width] : {std::pair{9, 1}, {99, 1}, {99, 3}}) {
    for (const Budget& budget : {Budget{}, Budget{.max_states = 100}}) {
      EXPECT_EQ(band_of(rating_of(winding_maze(side, lane_width), budget).difficulty.value()),
                Band::beginner);
    }
  }
  EXPECT_GT(rating_of(winding_maze(99, 1)).answer.length, 4800);
}

/// Repeats the column of a `~` in each row, which is drawn as what stands before it.
std::string stretched(const std::string& text, std::size_t columns) {
  std::string result;
  for (const char c : text) result += c == '~' ? std::string(columns, result.back()) : std::string(1, c);
  return result;
}

TEST(Padding, AnApproachWalkBarelyCounts) {
  const std::string maze =
      "##~#.###..##.\nS.~......###.\n##~#..v......\n##~#...###G..\n##~#^........\n##~####..###.\n";
  const std::string birds =
      "....~.........\n....~.....@...\n....~.........\n....~...|###X.\n....~.@...####\n"
      "....~.@...####\n>>R.~....|####\n####~###.#####\n";
  for (const std::string& level : {maze, birds}) {
    const Rating near = rating_of(stretched(level, 2));
    const Rating far = rating_of(stretched(level, 14));
    EXPECT_EQ(far.answer.length, near.answer.length + 12);
    EXPECT_NEAR(far.difficulty.value(), near.difficulty.value(), 5);
  }
}

TEST(Padding, SceneryOutOfReachCountsNothing) {
  for (const auto& [name, scenery] : {std::pair{"laser-maze", "#.v."}, {"snakebird", "#.|."}}) {
    for (Level level : levels_in(sample_text(*find_game(name)))) {
      const std::optional<double> before = rating_of(level).difficulty;
      Board& board = level.board;
      for (int row = board.size.rows; row > 0; --row) board.tiles.insert(row * board.size.cols, scenery);
      board.size.cols += 4;
      EXPECT_EQ(rating_of(level).difficulty, before);
    }
  }
}

void expect_closing_raises(std::string level) {
  const std::size_t gate = level.find('?');
  level[gate] = '.';
  const Rating open = rating_of(level);
  level[gate] = '#';
  const Rating closed = rating_of(level);
  EXPECT_EQ(closed.answer.length, open.answer.length);
  EXPECT_GT(closed.difficulty.value(), open.difficulty.value() + 1);
}

TEST(EasyRoutes, ClosingALongWayRoundRaisesAMaze) {
  expect_closing_raises(
      "##........\n#v?..v....\n#...#.....\n#...#..###\n#....G.##.\n"
      "...#.####.\n..........\n...#<.....\n......#...\n......#.S.\n");
}

TEST(EasyRoutes, ClosingALongWayRoundRaisesABirdLevel) {
  expect_closing_raises("........\n......@.\n?.....##\n.#|.....\nR@....@.\n^.......\n^<....X.\n###....#\n");
}

TEST(Estimates, AreMarkedAndTellLargeFromHard) {
  const Rating hard = rating_of(last_contest_sample(), {.max_states = 10'000});
  EXPECT_TRUE(hard.is_estimate());
  EXPECT_GE(band_of(hard.difficulty.value()), Band::hard);
  EXPECT_FALSE(rating_of(last_contest_sample()).is_estimate());

  const Rating large = rating_of(
      "....................\n....................\n....................\n"
      ">>R.>>G.>>B........X\n####################\n",
      {.max_states = 10'000});
  EXPECT_TRUE(large.is_estimate());
  EXPECT_LE(band_of(large.difficulty.value()), Band::easy);
}

TEST(Estimates, HaveAnIntervalThatUsuallyHoldsTheExactValue) {
  int estimates = 0;
  int held = 0;
  for (const Level& level : levels_in(sample_text(*find_game("snakebird-classic")))) {
    const Rating exact = rating_of(level);
    EXPECT_FALSE(exact.interval);
    const Rating rough = rating_of(level, {.max_states = exact.metrics.states / 2});
    if (!rough.interval) continue;
    ++estimates;
    held += rough.interval->contains(*exact.difficulty) ? 1 : 0;
  }
  EXPECT_GT(estimates, 20);
  EXPECT_GT(3 * held, 2 * estimates);
}

TEST(Points, RiseForEverAndNeverReachTheTop) {
  for (const Model& model : {Model{1}, Model{2}}) {
    const auto difficulty = [&](double size) {
      PerFactor sizes;
      sizes[Factor::traps] = size;
      return model.difficulty(*find_game("snakebird"), sizes);
    };
    for (int step = 0; step < 1000; ++step) EXPECT_LT(difficulty(step / 10.0), difficulty((step + 1) / 10.0));
    EXPECT_LT(difficulty(1e6), 100);
  }
}

TEST(Anchors, TheOriginalRatesAbovePrimer) {
  SKIP_WITHOUT_CORPUS();
  struct Rated {
    double difficulty;
    int length;
  };
  std::vector<Rated> original;
  std::vector<Rated> primer;
  for (const auto& file : std::filesystem::directory_iterator(corpus_path("snakebirdsolver"))) {
    if (file.path().extension() != ".txt") continue;
    const Rating rating = rating_of(read_file(file), {.max_states = 150'000});
    if (rating.answer.status != Status::solved) continue;
    (file.path().filename().string().starts_with("primer") ? primer : original)
        .push_back({*rating.difficulty, rating.answer.length});
  }
  const auto separation = [&](auto value) {
    double above = 0;
    for (const Rated& a : original) {
      for (const Rated& b : primer)
        above += a.*value == b.*value ? 0.5 : static_cast<double>(a.*value > b.*value);
    }
    return above / static_cast<double>(original.size() * primer.size());
  };
  EXPECT_GT(separation(&Rated::difficulty), separation(&Rated::length) + 0.03);
  const auto gentle =
      std::ranges::count_if(primer, [](const Rated& one) { return band_of(one.difficulty) <= Band::medium; });
  EXPECT_GT(5 * gentle, 4 * std::ssize(primer));
}

TEST(Anchors, TheStarLevelsAreHardButNotOffTheScale) {
  SKIP_WITHOUT_CORPUS();
  for (const std::string star : {"2", "3", "4"}) {
    const Rating rating =
        rating_of(read_file(corpus_path("classic/levelstar" + star + ".level")), {.max_states = 50'000});
    EXPECT_THAT(rating.difficulty.value(), testing::AllOf(testing::Ge(60), testing::Lt(95))) << star;
  }
}

}  // namespace
}  // namespace levelsmith::test
