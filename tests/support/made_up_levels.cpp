#include "support/made_up_levels.hpp"

#include <algorithm>
#include <cmath>

#include "engine/core/random.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

Level made_up_board(std::uint64_t number, Random& random) {
  const bool is_maze = random.chance(0.5);
  const Size size{8, random.chance(0.7) ? 8 : 10};
  Level level{.game = find_game(is_maze ? "laser-maze" : "snakebird"),
              .board = {.size = size, .tiles = std::string(size.area(), '.')},
              .source = "made up " + std::to_string(number)};
  Board& board = level.board;
  for (int bit = 0; bit < 32; ++bit) board.tiles[2 * size.cols + bit] = (number >> bit & 1) != 0 ? '#' : '.';
  std::fill_n(board.tiles.begin() + size.cols, 3, '#');
  board.at({0, 4}) = is_maze ? 'G' : 'X';
  if (is_maze) {
    board.at({0, 0}) = 'S';
  } else {
    board.pieces.push_back({.cells = {{0, 1}, {0, 0}}});
  }
  return level;
}

Rating made_up_rating(Random& random) {
  if (random.chance(0.02))
    return {.answer = {.status = Status::unsolvable}, .metrics = {4, 3, 0, 4, true}, .version = "made-up"};
  const double hardness = random.fraction() * random.fraction();
  const int length = 5 + static_cast<int>(90 * hardness * (0.5 + random.fraction()));
  const auto states = static_cast<std::uint64_t>(length * (2 + 300 * hardness * random.fraction()));
  const auto share = [&](double part) {
    return static_cast<std::uint64_t>(static_cast<double>(states) * part);
  };
  Rating rating{.answer = {.status = Status::solved, .length = length},
                .metrics = {.states = states,
                            .safe_moves = share(1.2 + hardness + random.fraction()),
                            .optimal_solutions = static_cast<double>(1 + random.below(4) * random.below(50)),
                            .dead_states = share(random.fraction()),
                            .exact = true},
                .difficulty = std::round(850 * hardness + 150 * random.fraction()) / 10,
                .version = "made-up"};
  rating.answer.moves.resize(length);
  if (random.chance(0.01)) rating.tags.emplace_back("fruit-as-step");
  if (random.chance(hardness)) rating.tags.emplace_back("fruit-order");
  if (random.chance(0.6)) rating.tags.emplace_back("needs-fall");
  if (rating.metrics.optimal_solutions == 1) rating.tags.emplace_back("unique-solution");
  return rating;
}

}  // namespace

RatedLevel made_up_level(std::uint64_t number) {
  Random random(number);
  Level level = made_up_board(number, random);
  std::string id = level_id(*level.game, level.board);
  return {std::move(id), std::move(level), made_up_rating(random)};
}

std::vector<RatedLevel> made_up_levels(std::uint64_t first, std::uint64_t count) {
  std::vector<RatedLevel> levels;
  levels.reserve(count);
  for (std::uint64_t i = 0; i < count; ++i) levels.push_back(made_up_level(first + i));
  return levels;
}

}  // namespace levelsmith::test
