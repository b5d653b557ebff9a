#include "games/snakebird/express/express.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "formats/level_writer.hpp"
#include "games/snakebird/snakebird.hpp"
#include "oracle/oracle.hpp"
#include "search/solver.hpp"

namespace levelsmith::test {
namespace {

/// A shaft deeper than the fast path can see down, with things at the top and a little of everything below.
Board deep_shaft(Random& random) {
  const Size size{random.between(16, 24), 4};
  Board board{size, std::string(size.area(), snakebird::air), {}};
  for (const char tile : std::string_view(random.chance(0.3) ? "###|XOO" : "###|X")) {
    Cell cell;
    do {
      cell = {size.rows - 1 - random.below(random.chance(0.7) ? 3 : 12), random.below(size.cols)};
    } while (board.at(cell) != snakebird::air);
    board.at(cell) = tile;
  }
  board.at({3, 1}) = snakebird::ground;
  board.pieces = {{PieceKind::bird, 0, {{2, 1}, {2, 0}}}, {PieceKind::block, 0, {{1, 1}}}};
  if (random.chance(0.5)) board.pieces.back().cells.push_back({random.between(1, 3), 3});
  if (random.chance(0.5)) board.pieces.push_back({PieceKind::bird, 1, {{1, 0}}});
  board.sort_pieces();
  return board;
}

TEST(Express, AgreesWithTheOracleOnLongFalls) {
  const Game& game = *find_game("snakebird-classic");
  Random random(1);
  Solver solver;
  int compared = 0;
  for (int i = 0; i < 300; ++i) {
    const Board board = deep_shaft(random);
    ASSERT_TRUE(snakebird::suits_express(board, {board, true}));
    const auto verdict = oracle::examine(game, board, 1500);
    if (!verdict) continue;
    ++compared;
    ASSERT_EQ(solver.measure(game, board, {}), verdict->metrics) << board_text(game, board);
  }
  EXPECT_GT(compared, 200);
}

}  // namespace
}  // namespace levelsmith::test
