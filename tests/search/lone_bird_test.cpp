#include "games/snakebird/lone_bird/lone_bird.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/core/cpu.hpp"
#include "engine/core/random.hpp"
#include "engine/search/solver.hpp"
#include "formats/write/level_file.hpp"
#include "games/snakebird/snakebird.hpp"
#include "oracle/oracle.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

/// Open ground of every shape that the search takes, on which the bird may start in the air.
Board lone_bird_board(Random& random) {
  constexpr std::array sizes{Size{1, 9},  Size{2, 63}, Size{4, 16}, Size{8, 8},   Size{5, 13}, Size{9, 7},
                             Size{16, 4}, Size{16, 8}, Size{64, 2}, Size{11, 11}, Size{3, 4}};
  const Size size = random.pick(sizes);
  Board board{size, std::string(size.area(), snakebird::air), {}};
  const double ground = 0.35 * random.fraction();
  for (char& tile : board.tiles) {
    if (random.chance(ground)) tile = random.chance(0.2) ? snakebird::spike : snakebird::ground;
  }
  const auto claim = [&](Cell cell) {
    if (!size.contains(cell) || board.piece_at(cell) != nullptr) return false;
    board.at(cell) = snakebird::air;
    return true;
  };
  const auto any_cell = [&] { return size.cell(random.below(size.area())); };
  board.pieces.push_back({PieceKind::actor, 0, {any_cell()}});
  board.at(board.pieces[0].cells[0]) = snakebird::air;
  const int fruit = random.below(random.chance(0.2) ? 6 : 3);
  for (int tries = random.below(8 - fruit); tries > 0; --tries) {
    const Cell next = neighbour(board.pieces[0].cells.back(), random.pick(all_directions));
    if (claim(next)) board.pieces[0].cells.push_back(next);
  }
  for (int i = 0; i < fruit; ++i) {
    if (const Cell cell = any_cell(); claim(cell)) board.pieces.push_back({PieceKind::item, 0, {cell}});
  }
  board.sort_pieces();
  board.at(any_cell()) = snakebird::exit;
  return board;
}

TEST(LoneBird, AgreesWithTheOracle) {
  const Game& game = *find_game("snakebird-classic");
  Random random(1);
  int solvable = 0;
  for (int i = 0; i < 10000; ++i) {
    use_wide_instructions = i % 2 == 1 && cpu_has_wide_instructions();
    const Board board = lone_bird_board(random);
    const auto found = snakebird::shortest_for_lone_bird(board, UINT64_MAX, UINT64_MAX);
    ASSERT_TRUE(found) << board_text(game, board);
    ASSERT_EQ(found->length, oracle::shortest(game, board).value_or(0)) << board_text(game, board);
    if (found->length > 0) {
      ++solvable;
    } else {
      ASSERT_EQ(found->states, Solver().measure(game, board, {}).states) << board_text(game, board);
    }
  }
  EXPECT_GT(solvable, 500);
}

TEST(LoneBird, FindsTheFarthestOfAllExits) {
  const Game& game = *find_game("snakebird-classic");
  Random random(2);
  Solver solver;
  for (int i = 0; i < 200; ++i) {
    Board board = lone_bird_board(random);
    const auto found = snakebird::farthest_exit_for_lone_bird(board);
    ASSERT_TRUE(found);
    std::ranges::replace(board.tiles, snakebird::exit, snakebird::air);
    int longest = 0;
    for (const Cell cell : board.cells_of(snakebird::air)) {
      if (board.piece_at(cell) != nullptr) continue;
      board.at(cell) = snakebird::exit;
      const int length = solver.solve(game, board, {}, Want::moves).length;
      board.at(cell) = snakebird::air;
      longest = std::max(longest, length);
      if (found->length > 0 && board.size.index(cell) == found->cell) {
        EXPECT_EQ(length, found->length);
      }
    }
    ASSERT_EQ(found->length, longest) << board_text(game, board);
  }
}

TEST(LoneBird, NeverCallsALevelUnsolvableForWantOfBudget) {
  const Game& game = *find_game("snakebird-classic");
  Random random(3);
  Solver solver;
  int cut_short = 0;
  for (int i = 0; i < 500; ++i) {
    const Board board = lone_bird_board(random);
    const Answer answer = solver.solve(game, board, {.max_states = 20}, Want::length);
    EXPECT_EQ(answer.status, solver.solve(game, board, {.max_states = 20}, Want::moves).status);
    cut_short += answer.status == Status::over_budget ? 1 : 0;
  }
  EXPECT_GT(cut_short, 50);
}

}  // namespace
}  // namespace levelsmith::test
