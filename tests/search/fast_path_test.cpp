#include <gtest/gtest.h>

#include <map>

#include "engine/core/cpu.hpp"
#include "engine/core/random.hpp"
#include "engine/game/rules_expander.hpp"
#include "engine/graph/state_graph.hpp"
#include "engine/search/solver.hpp"
#include "formats/write/level_file.hpp"
#include "games/snakebird/fast_path/fast_expander.hpp"
#include "games/snakebird/rules/rules.hpp"
#include "games/snakebird/snakebird.hpp"
#include "oracle/oracle.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

/// A deep shaft, with things at the top and a little of everything below.
Board deep_shaft(Random& random) {
  const Size size{random.between(16, 64), 4};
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

/// Several long birds and blocks in the open, so that keys need several words and trails more than a lane.
Board crowded_ledge(Random& random) {
  const Size size{9, 14};
  Board board{size, std::string(size.area(), snakebird::air), {}};
  for (int col = 1; col < size.cols - 1; ++col)
    board.at({size.rows - 2, col}) = random.chance(0.85) ? '#' : '|';
  board.at({1, random.below(size.cols)}) = snakebird::exit;
  int row = size.rows - 3;
  for (int id = random.between(1, 3); id >= 0; --id, --row) {
    board.pieces.push_back({PieceKind::actor, id, {}});
    for (int col = random.between(2, 11); col > 1; --col) board.pieces.back().cells.push_back({row, col});
  }
  for (int id = random.below(12); id > 0; --id) {
    board.pieces.push_back({PieceKind::object, id, {{row, id}}});
    if (random.chance(0.3)) board.pieces.back().cells.push_back({size.rows - 1, id + 1});
  }
  if (random.chance(0.5)) board.pieces.push_back({PieceKind::item, 0, {{size.rows - 3, 12}}});
  board.sort_pieces();
  return board;
}

TEST(FastExpander, AgreesWithTheRulesOnCrowdedBoardsInEveryRegister) {
  Random random(2);
  Solver fast;
  Solver full;
  std::map<int, int> by_key_words;
  for (int i = 0; i < 60; ++i) {
    const Board board = crowded_ledge(random);
    const snakebird::KeyLayout layout(board, true);
    if (!snakebird::suits_fast_path(board, layout)) continue;
    const auto expander = snakebird::make_fast_expander(board, layout);
    ++by_key_words[expander->key_words];
    use_wide_instructions = i % 3 != 0 && cpu_has_wide_instructions();
    const Budget budget{.max_states = 3000};
    const StateGraph& found = fast.explore(*expander, budget);
    const StateGraph& truth =
        full.explore(RulesExpander<snakebird::Rules<snakebird::large_class>>(board, layout), budget);
    use_wide_instructions = cpu_has_wide_instructions();
    SCOPED_TRACE(board_text(*find_game("snakebird-classic"), board));
    ASSERT_TRUE(std::ranges::equal(found.edges, truth.edges));
    ASSERT_TRUE(std::ranges::equal(found.moves, truth.moves, [](const MoveSets& a, const MoveSets& b) {
      return a.playing == b.playing && a.winning == b.winning && a.losing == b.losing;
    }));
  }
  for (const int words : {1, 2, 6}) EXPECT_GE(by_key_words[words], 3) << words;
}

TEST(FastExpander, AgreesWithTheOracleOnLongFalls) {
  const Game& game = *find_game("snakebird-classic");
  Random random(1);
  Solver solver;
  int compared = 0;
  for (int i = 0; i < 300; ++i) {
    const Board board = deep_shaft(random);
    ASSERT_EQ(snakebird::suits_fast_path(board, {board, true}), board.size.rows <= 62);
    const auto truth = oracle::examine(game, board, 1500);
    if (!truth) continue;
    ++compared;
    ASSERT_EQ(solver.measure(game, board, {}), truth->metrics) << board_text(game, board);
  }
  EXPECT_GT(compared, 200);
}

}  // namespace
}  // namespace levelsmith::test
