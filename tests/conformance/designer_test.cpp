#include "engine/game/designer.hpp"

#include "conformance/every_game.hpp"
#include "engine/game/inspector.hpp"
#include "engine/search/solver.hpp"
#include "formats/write/level_file.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

class Design : public EveryGame {
 protected:
  /// Visits drawn boards, and those that chains of edits make of them.
  template <class Visit>
  static void for_designed_boards(const Visit& visit) {
    const Designer& designer = game().designer();
    Random random(1);
    int visited = 0;
    for (const Size size : {game().about().usual_size, Size{5, 6}, Size{7, 13}}) {
      BoardSpec spec{FreeCells(size)};
      spec.counts.resize(game().about().counts.size());
      designer.complete(spec, {});
      for (int chain = 0; chain < 30; ++chain) {
        Board board;
        if (!designer.draw(spec, random, board)) continue;
        for (int edit = 0; edit < 12 && !HasFailure(); ++edit, ++visited) {
          SCOPED_TRACE(board_text(game(), board));
          visit(spec, board);
          Board edited = board;
          if (designer.mutate(spec, random, edited)) board = edited;
        }
      }
    }
    EXPECT_GT(visited, 500);
  }
};

TEST_P(Design, BoardsAreWellFormedAndAtRest) {
  for_designed_boards([](const BoardSpec& spec, const Board& board) {
    EXPECT_EQ(board.size, spec.size());
    EXPECT_TRUE(game().inspector().inspect(board).empty());
    EXPECT_TRUE(game().inspector().is_at_rest(board));
    EXPECT_EQ(parse_level(board_text(game(), board), &game()).board, board);
  });
}

TEST_P(Design, AStretchedBoardTakesAsLongAsItSays) {
  Solver solver;
  int stretched = 0;
  for_designed_boards([&](const BoardSpec& spec, Board board) {
    const Board before = board;
    const auto stretch = game().designer().stretch(spec, board);
    if (!stretch || stretch->length == 0) return;
    ++stretched;
    EXPECT_EQ(solver.solve(game(), board, {}).length, stretch->length);
    EXPECT_LE(solver.solve(game(), before, {}).length, stretch->length);
  });
  EXPECT_EQ(stretched > 50, game().name() == "laser-maze" || game().name().starts_with("snakebird"))
      << stretched;
}

RUN_FOR_EVERY_GAME(Design);

}  // namespace
}  // namespace levelsmith::test
