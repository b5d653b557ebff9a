#include <algorithm>
#include <functional>
#include <set>

#include "conformance/every_game.hpp"
#include "engine/game/playthrough.hpp"
#include "samples.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

bool has(const Rating& rating, std::string_view tag) {
  return std::ranges::count(rating.tags, tag) > 0;
}

struct TagCase {
  std::string tag;
  std::string with;
  /// Solvable, and as like `with` as can be.
  std::string without;
};

TEST(Tags, EachHasALevelWithItAndATwinWithout) {
  const std::string classic = "game: snakebird-classic\n";
  const std::string pit = "..........\n......>R.X\n.....#####\n.....#####\n.....#####\n##########\n";
  const std::vector<TagCase> cases{
      {"needs-fall", ">R..\n##.#\n##.#\n##X#\n", ">R..\n##X#\n"},
      {"needs-teamwork", "..X...\n......\n......\n>>R.G<\n######\n",
       "......\n..X...\n......\n>>R.G<\n######\n"},
      {"fruit-as-step", "R..\n#@#\n#.#\n#X#\n", "R@.\n#.#\n#.#\n#X#\n"},
      {"fruit-order", ".....\n@>R..\n###.#\n###.#\n###.#\n###@#\n###X#\n#####\n",
       "......\n......\n@>R.@X\n######\n"},
      {"needs-push", classic + ">R0.X.\n######\n", classic + "......\n>R0.X.\n######\n"},
      {"needs-portal", ">R.O#..O.X\n##########\n", "O..O..\n>R...X\n######\n"},
      {"block-as-tool", classic + "....X\n.....\n.....\n>R0..\n#####\n", classic + ">R0.X.\n######\n"},
      {"portal-as-tool", ">R.O#..O.X\n##########\n", ">RO...OX\n########\n"},
      {"bird-as-tool", "..X...\n......\n......\n>>R.G<\n######\n", ">R.X.G<\n#######\n"},
      {"spike-as-tool", ".......\nv......\n>>B|..X\n#######\n", "|....\n>R..X\n#####\n"},
      {"needs-revisit", "S..G\n##v#\n", "S..G\n##^#\n"},
      {"unique-solution", "S.\n#G\n", "S.\n.G\n"},
      {"has-traps", pit, ">R.X\n####\n"},
      {"no-dead-ends", "S.G\n", pit},
  };
  const std::array games{find_game("laser-maze"), find_game("snakebird-classic")};
  ASSERT_EQ(cases.size(), tags_of(games).size());
  for (const auto& [tag, with, without] : cases) {
    EXPECT_TRUE(has(rating_of(with), tag)) << tag << '\n' << with;
    EXPECT_EQ(rating_of(without).answer.status, Status::solved) << without;
    EXPECT_FALSE(has(rating_of(without), tag)) << tag << '\n' << without;
  }
}

/// The position before a move, then those that the move passes through.
using Frames = std::vector<Board>;

/// Searches by playing moves on boards, which shares nothing with the prover.
bool can_win_without(const Level& level,
                     const std::function<bool(Move, const Frames&, bool won)>& is_banned) {
  const auto playthrough = level.game->play(level.board);
  std::set<std::vector<std::uint64_t>> seen{playthrough->state_key()};
  for (std::vector waiting(seen.begin(), seen.end()); !waiting.empty();) {
    const auto state = waiting.back();
    waiting.pop_back();
    for (int code = 0; code < 16; ++code) {
      playthrough->jump_to(state);
      Frames frames{playthrough->position()};
      const Move move{code / 4, all_directions[code % 4]};
      const Outcome outcome = playthrough->play(move, &frames).outcome;
      if (outcome == Outcome::lost || outcome == Outcome::refused ||
          is_banned(move, frames, outcome == Outcome::won))
        continue;
      if (outcome == Outcome::won) return true;
      if (seen.insert(playthrough->state_key()).second) waiting.push_back(playthrough->state_key());
    }
  }
  return false;
}

TEST(Tags, FallsAndFruitStepsAgreeWithAPlainSearch) {
  // A bird that leaves takes a frame of its own.
  const auto falls = [](Move /*move*/, const Frames& frames, bool won) {
    return frames.size() > (won ? 3 : 2);
  };
  const auto rests_on_fruit = [](Move /*move*/, const Frames& frames, bool won) {
    const Board& board = frames.back();
    return !won && std::ranges::none_of(board.pieces.front().cells, [&](Cell cell) {
      const Cell below = neighbour(cell, Direction::down);
      return board.size.contains(below) && board.at(below) == '#';
    });
  };
  std::set<std::pair<bool, bool>> kinds;
  for (const Level& level : levels_in(generated_text("--game snakebird --size 6x6 --birds 1 --count 60 "
                                                     "--method random --length 6.. --max-states 500"))) {
    const Rating rating = rating_of(level);
    EXPECT_EQ(has(rating, "needs-fall"), !can_win_without(level, falls)) << level.board.tiles;
    EXPECT_EQ(has(rating, "fruit-as-step"), !can_win_without(level, rests_on_fruit)) << level.board.tiles;
    kinds.emplace(has(rating, "needs-fall"), has(rating, "fruit-as-step"));
  }
  EXPECT_GE(kinds.size(), 3);
}

bool has_simple_win(Playthrough& playthrough, std::set<Cell> visited) {
  const auto state = playthrough.state_key();
  if (!visited.insert(playthrough.view_of(state).heads.front()).second) return false;
  return std::ranges::any_of(all_directions, [&](Direction direction) {
    playthrough.jump_to(state);
    const Outcome outcome = playthrough.play({0, direction}).outcome;
    return outcome == Outcome::won || (outcome == Outcome::playing && has_simple_win(playthrough, visited));
  });
}

TEST(Tags, RevisitsAgreeWithTryingEveryWalk) {
  std::set<bool> answers;
  for (const Level& level :
       levels_in(generated_text("--game laser-maze --size 5x5 --count 150 --method random --length 6.."))) {
    const bool is_needed = !has_simple_win(*level.game->play(level.board), {});
    EXPECT_EQ(has(rating_of(level), "needs-revisit"), is_needed) << level.board.tiles;
    answers.insert(is_needed);
  }
  EXPECT_EQ(answers.size(), 2);
}

using PartialTags = EveryGame;

TEST_P(PartialTags, AreAllTrueOfTheWholeLevel) {
  int proved = 0;
  for (const Level& level : levels_in(sample_text(game()))) {
    const Rating whole = rating_of(level);
    const Rating part = rating_of(level, {.max_states = whole.metrics.states - 1});
    EXPECT_THAT(part.tags, testing::IsSubsetOf(whole.tags));
    proved += static_cast<int>(part.tags.size());
  }
  EXPECT_GT(proved, 0);
}

RUN_FOR_EVERY_GAME(PartialTags);

}  // namespace
}  // namespace levelsmith::test
