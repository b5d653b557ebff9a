#include "output/packs/choose.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "engine/core/random.hpp"
#include "engine/search/solver.hpp"
#include "output/packs/advice.hpp"
#include "output/packs/lessons.hpp"
#include "output/packs/level_costs.hpp"
#include "output/packs/pack.hpp"
#include "output/packs/shortlist.hpp"
#include "support/games.hpp"
#include "support/made_up_levels.hpp"

namespace levelsmith {
namespace {

/// Made-up levels with solutions that differ.
std::vector<RatedLevel> varied_levels(std::size_t count) {
  std::vector<RatedLevel> levels = test::made_up_levels(0, count);
  Random random(3);
  for (RatedLevel& level : levels) {
    for (Move& move : level.rating.answer.moves) move = {move.actor, random.pick(all_directions)};
  }
  return levels;
}

Pack chosen_from(const std::vector<RatedLevel>& levels, const PackSpec& spec, bool has_lessons = false) {
  Shortlist shortlist(spec.count, spec.seed);
  for (const RatedLevel& level : levels) shortlist.offer(level);
  Candidates candidates{shortlist.levels()};
  if (has_lessons)
    std::ranges::copy_if(candidates.levels, std::back_inserter(candidates.lessons), is_lesson_sized);
  return {.levels = choose_levels(candidates, spec)};
}

std::vector<std::string> ids_in(const Pack& pack) {
  std::vector<std::string> ids(pack.levels.size());
  std::ranges::transform(pack.levels, ids.begin(), &RatedLevel::id);
  return ids;
}

TEST(Choosing, ClimbsSteadilyThoughMostLevelsAreEasy) {
  const Pack pack = chosen_from(varied_levels(4000), {.count = 30, .curve = Curve::climb});
  ASSERT_EQ(pack.levels.size(), 30U);
  EXPECT_LT(difficulty_of(pack.levels.front()), 3);
  EXPECT_NEAR(difficulty_of(pack.levels[15]), 47, 7);
  EXPECT_GT(difficulty_of(pack.levels.back()), 90);
  for (std::size_t i = 1; i < pack.levels.size(); ++i) {
    const double rise = difficulty_of(pack.levels[i]) - difficulty_of(pack.levels[i - 1]);
    EXPECT_TRUE(rise >= 0 && rise < 10) << i << ": " << rise;
  }
}

TEST(Choosing, SawtoothHasABreatherEveryFifthLevelButEndsHigh) {
  const Pack pack = chosen_from(varied_levels(1000), {.count = 20, .curve = Curve::sawtooth});
  std::vector<std::size_t> dips;
  for (std::size_t i = 1; i < pack.levels.size(); ++i) {
    if (difficulty_of(pack.levels[i]) < difficulty_of(pack.levels[i - 1])) dips.push_back(i + 1);
  }
  EXPECT_THAT(dips, testing::ElementsAre(5, 10, 15));
}

TEST(Choosing, MeetsQuotas) {
  const Pack pack =
      chosen_from(varied_levels(1000), {.count = 12, .quotas = {{Band::easy, 9}, {Band::hard, 3}}});
  EXPECT_EQ(std::ranges::count(pack.levels, Band::easy, band_of_level), 9);
  EXPECT_EQ(std::ranges::count(pack.levels, Band::hard, band_of_level), 3);
  EXPECT_EQ(pack.levels.size(), 12U);
}

TEST(Choosing, DependsOnTheSeedButNotOnTheOrderOfStoring) {
  std::vector<RatedLevel> levels = varied_levels(1500);
  const std::vector<std::string> first = ids_in(chosen_from(levels, {.count = 15, .seed = 4}));
  std::ranges::reverse(levels);
  EXPECT_EQ(ids_in(chosen_from(levels, {.count = 15, .seed = 4})), first);
  const std::vector<std::string> other = ids_in(chosen_from(levels, {.count = 15, .seed = 5}));
  EXPECT_LT(std::ranges::count_if(other, [&](const auto& id) { return std::ranges::count(first, id) > 0; }),
            6);
}

TEST(Choosing, IsShortOnlyWhenTheLevelsRunOut) {
  std::vector<RatedLevel> levels = varied_levels(60);
  std::erase_if(levels, [](const RatedLevel& level) { return !can_be_packed(level); });
  for (const bool all_alike : {false, true}) {
    for (RatedLevel& level : levels) level.rating.difficulty = all_alike ? 50 : difficulty_of(level);
    for (const std::size_t count :
         {std::size_t{1}, std::size_t{2}, levels.size() - 1, levels.size(), levels.size() + 9}) {
      const std::vector<std::string> ids =
          ids_in(chosen_from(levels, {.count = count, .curve = Curve::sawtooth}));
      EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), std::min(count, levels.size()));
    }
  }
  EXPECT_TRUE(chosen_from({}, {}).levels.empty());
}

TEST(Choosing, BringsInMechanicsOneAtATime) {
  std::vector<RatedLevel> levels = varied_levels(2000);
  std::erase_if(levels, [](const RatedLevel& level) { return level.level.board.pieces.empty(); });
  const Game& game = *find_game("snakebird");
  Random random(8);
  for (RatedLevel& level : levels) {
    level.rating.tags.clear();
    for (const Mechanic& mechanic : std::span(game.about().mechanics).first(4)) {
      if (random.chance(0.5)) level.rating.tags.emplace_back(mechanic.tag);
    }
  }
  for (const std::uint64_t seed : {1, 2, 3}) {
    const auto introductions = chosen_from(levels, {.count = 20, .seed = seed}).introductions();
    EXPECT_THAT(introductions, testing::Each(testing::SizeIs(testing::Le(1))));
    EXPECT_EQ(std::ranges::count(introductions, 1U, &std::vector<std::string>::size), 4);
  }
}

TEST(Choosing, TeachesThenPractisesThenCombinesAndNamesTheLessonsItLacks) {
  const std::vector<std::string> tags{"fruit-order", "needs-fall", "needs-teamwork"};
  std::vector<RatedLevel> levels = varied_levels(3000);
  std::erase_if(levels, [](const RatedLevel& level) { return level.level.board.pieces.empty(); });
  Random random(5);
  for (RatedLevel& level : levels) {
    level.rating.tags.clear();
    // Only one easy level in twenty has a mechanic, and none has the first.
    const bool is_easy = band_of_level(level) == Band::beginner;
    for (const std::string& tag : std::span(tags).subspan(is_easy ? 1 : 0)) {
      if (random.chance(is_easy ? 0.025 : 0.5)) level.rating.tags.push_back(tag);
    }
  }
  EXPECT_TRUE(std::ranges::is_sorted(chosen_from(levels, {.count = 20}).levels, {}, difficulty_of));
  for (const std::uint64_t seed : {1, 2, 3}) {
    const Pack pack = chosen_from(levels, {.count = 20, .seed = seed}, true);
    for (const std::string& tag : std::span(tags).subspan(1)) {
      const auto lesson = std::ranges::find_if(pack.levels, [&](const RatedLevel& level) {
        return std::ranges::count(level.rating.tags, tag) > 0;
      });
      ASSERT_GT(pack.levels.end() - lesson, 2);
      EXPECT_LT(difficulty_of(*lesson), 20);
      EXPECT_LE(lesson->rating.answer.length, 14);
      EXPECT_THAT(lesson[1].rating.tags, testing::Contains(tag));
      EXPECT_TRUE(std::any_of(lesson + 2, pack.levels.end(), [&](const RatedLevel& level) {
        return level.rating.tags.size() > 1 && std::ranges::count(level.rating.tags, tag) > 0;
      }));
    }
    EXPECT_THAT(missing_lessons(pack), testing::ElementsAre(testing::Field(&NewIdea::tag, tags[0])));
  }
}

/// A short level of the classic game, said to have that difficulty and those tags.
RatedLevel said_to_be(double difficulty, std::vector<std::string> tags,
                      const std::string& board = ">R.X\n####\n") {
  RatedLevel rated{.id = std::to_string(difficulty),
                   .level = parse_level(board, find_game("snakebird-classic"))};
  rated.rating.answer = Solver().solve(*rated.level.game, rated.level.board, {});
  rated.rating.difficulty = difficulty;
  rated.rating.tags = std::move(tags);
  return rated;
}

TEST(Choosing, TeachesTheSimplestIdeaFirstAndLeavesOneToItsWorld) {
  Candidates candidates{.lessons = {said_to_be(19, {"fruit-order"}), said_to_be(1, {"needs-fall"})}};
  for (int step = 0; step < 8; ++step) {
    candidates.levels.push_back(said_to_be(20 + step, {"fruit-order", "needs-fall"}));
    candidates.levels.push_back(said_to_be(20.5 + step, {"needs-portal"}));
  }
  const Pack pack{.levels = choose_levels(candidates, {.count = 8, .later_tags = {"needs-portal"}})};
  EXPECT_THAT(pack.levels[0].rating.tags, testing::ElementsAre("needs-fall"));
  EXPECT_THAT(pack.levels[1].rating.tags, testing::ElementsAre("fruit-order"));
  EXPECT_THAT(missing_lessons(pack), testing::IsEmpty());
}

TEST(Choosing, LooksALittleAheadRatherThanRepeatAnIdeaFourTimes) {
  Candidates candidates;
  for (int step = 0; step < 24; ++step)
    candidates.levels.push_back(
        said_to_be(30 + step / 2.0, {step % 5 == 4 ? "needs-fall" : "needs-teamwork"}));
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const std::vector<RatedLevel> levels = choose_levels(candidates, {.count = 12, .seed = seed});
    EXPECT_EQ(levels.size(), 12U);
    EXPECT_EQ(find_long_run(levels, 0), std::nullopt) << seed;
    EXPECT_TRUE(std::ranges::is_sorted(levels, {}, difficulty_of));
  }
}

TEST(Choosing, NoReplacementInAWorldLeavesAMechanicUntaught) {
  const std::vector<RatedLevel> levels{said_to_be(5, {"needs-fall"}), said_to_be(40, {"needs-fall"})};
  const Candidates candidates{{said_to_be(6, {}), said_to_be(40.1, {"needs-fall", "needs-portal"})}};
  EXPECT_FALSE(choose_replacement(candidates, levels, 0, {}, true));
  EXPECT_THAT(choose_replacement(candidates, levels, 1, {}, true),
              testing::Optional(testing::Field(&RatedLevel::id, candidates.levels[0].id)));
}

TEST(Choosing, OpensWithTheSimplerOfTwoLessonsAndTheOneThatIsHarderToLose) {
  std::vector<RatedLevel> lessons{said_to_be(5, {"spike-as-tool"}), said_to_be(5.01, {"needs-fall"}),
                                  said_to_be(5.02, {"needs-fall"})};
  Metrics& harsh = lessons[1].rating.metrics;
  harsh.states = 10;
  harsh.dead_states = 5;
  std::vector<RatedLevel> levels = lessons;
  for (const double difficulty : {30, 31, 32}) levels.push_back(said_to_be(difficulty, {}));
  for (std::uint64_t seed = 1; seed <= 8; ++seed)
    EXPECT_EQ(choose_levels({levels, lessons}, {.count = 2, .seed = seed}).at(0).id, lessons[2].id);
}

TEST(Choosing, PassesOverALongWalk) {
  const RatedLevel walk = said_to_be(5, {}, ">R.............X\n################\n");
  RatedLevel brisk = said_to_be(5, {});
  brisk.id = "brisk";
  for (std::uint64_t seed = 1; seed <= 8; ++seed)
    EXPECT_EQ(choose_levels({{walk, brisk}}, {.count = 1, .seed = seed}).at(0).id, brisk.id);
}

TEST(Choosing, PassesOverAnUntidyBoard) {
  const RatedLevel specks = said_to_be(5, {}, "#.#.#.#.\n.#.#.#.#\n........\n>R.X....\n####....\n");
  RatedLevel tidy = said_to_be(5, {}, "........\n........\n........\n>R.X....\n####....\n");
  tidy.id = "tidy";
  for (std::uint64_t seed = 1; seed <= 8; ++seed)
    EXPECT_EQ(choose_levels({{specks, tidy}}, {.count = 1, .seed = seed}).at(0).id, tidy.id);
}

TEST(PackAdvice, TakesTheTagsOfOneIdeaAsOne) {
  EXPECT_THAT(pack_advice({.levels = {said_to_be(50, {"block-as-tool", "needs-push"})}}, {}),
              testing::ElementsAre(testing::StartsWith("No lesson comes before block-as-tool (level 1);")));
  EXPECT_THAT(pack_advice({.levels = {said_to_be(50, {"block-as-tool", "needs-fall", "needs-push"})}}, {}),
              testing::Contains("Level 1 brings in several mechanics at once: needs-fall, block-as-tool."));
}

TEST(Choosing, KeepsNeighboursApartInTheirEvents) {
  Random random(6);
  std::vector<RatedLevel> levels;
  for (int i = 0; i < 200; ++i) {
    // A walk or a fall, above ground that makes each board look unlike the others.
    std::string text = i % 2 == 0 ? ">R..X...\n########\n########\n" : ">R......\n##..X...\n########\n";
    for (int cell = 1; cell <= 64; ++cell)
      text += std::string(random.chance(0.5) ? "#" : ".") + (cell % 8 == 0 ? "\n" : "");
    Level level = parse_level(text);
    level.name = i % 2 == 0 ? "walk" : "fall";
    levels.push_back({std::to_string(i),
                      level,
                      {.answer = Solver().solve(*level.game, level.board, {}), .difficulty = 30 + i / 20.0}});
  }
  const Pack pack = chosen_from(levels, {.count = 8});
  ASSERT_EQ(pack.levels.size(), 8U);
  for (std::size_t i = 1; i < pack.levels.size(); ++i)
    EXPECT_NE(pack.levels[i].level.name, pack.levels[i - 1].level.name) << i;
}

TEST(Choosing, KeepsTwinsApartWhereItCanAndReportsTheRest) {
  std::vector<RatedLevel> levels = varied_levels(400);
  std::erase_if(levels, [](const RatedLevel& level) { return !can_be_packed(level); });
  const auto make_twin = [original = levels.front()](RatedLevel& level) {
    level.level = original.level;
    level.rating.answer = original.rating.answer;
  };
  for (std::size_t i = 0; i < levels.size(); ++i) {
    levels[i].rating.tags.clear();
    if (i % 3 != 0) make_twin(levels[i]);
  }
  EXPECT_THAT(find_near_twins(chosen_from(levels, {.count = 10}).levels), testing::IsEmpty());
  std::ranges::for_each(levels, make_twin);
  EXPECT_EQ(find_near_twins(chosen_from(levels, {.count = 10}).levels).size(), 9U);
}

TEST(Shortlist, KeepsAFewOfManyAndTheRareOnes) {
  Shortlist shortlist(10, 1);
  RatedLevel level = test::made_up_level(1);
  level.rating = {.answer = {.status = Status::solved}};
  for (int i = 0; i < 20'000; ++i) {
    level.id = std::to_string(i);
    level.rating.difficulty = i == 777 ? 19 : 5;
    shortlist.offer(level);
  }
  EXPECT_LT(shortlist.levels().size(), 50U);
  EXPECT_EQ(shortlist.levels().back().id, "777");
}

}  // namespace
}  // namespace levelsmith
