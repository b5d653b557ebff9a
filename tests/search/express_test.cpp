#include <gtest/gtest.h>

#include "engine/core/random.hpp"
#include "engine/search/solver.hpp"
#include "formats/write/level_file.hpp"
#include "games/registry.hpp"
#include "games/snakebird/fast_path/fast_expander.hpp"
#include "games/snakebird/snakebird.hpp"
#include "oracle/oracle.hpp"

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
  board.pieces = {{PieceKind::actor, 0, {{2, 1}, {2, 0}}}, {PieceKind::object, 0, {{1, 1}}}};
  if (random.chance(0.5)) board.pieces.back().cells.push_back({random.between(1, 3), 3});
  if (random.chance(0.5)) board.pieces.push_back({PieceKind::actor, 1, {{1, 0}}});
  board.sort_pieces();
  return board;
}

TEST(FastExpander, AgreesWithTheOracleOnLongFalls) {
  const Game& game = *find_game("snakebird-classic");
  Random random(1);
  Solver solver;
  int compared = 0;
  for (int i = 0; i < 300; ++i) {
    const Board board = deep_shaft(random);
    ASSERT_TRUE(snakebird::suits_fast_path(board, {board, true}));
    const auto truth = oracle::examine(game, board, 1500);
    if (!truth) continue;
    ++compared;
    ASSERT_EQ(solver.measure(game, board, {}), truth->metrics) << board_text(game, board);
  }
  EXPECT_GT(compared, 200);
}

}  // namespace
}  // namespace levelsmith::test
