#include "engine/search/any_win.hpp"

#include "conformance/every_game.hpp"
#include "engine/search/any/portfolio.hpp"
#include "formats/write/level_file.hpp"
#include "oracle/oracle.hpp"
#include "oracle/wild_boards.hpp"

namespace levelsmith::test {
namespace {

class AnyWin : public EveryGame {
 protected:
  /// Gives `visit` the fewest moves, if there is a win.
  template <class Visit>
  static void for_small_boards(std::uint64_t seed, int count, const Visit& visit) {
    for (Random random(seed); count > 0 && !HasFailure();) {
      const Board board = oracle::wild_board(game(), random);
      const auto truth = oracle::examine(game(), board, 600);
      if (!truth || truth->length == 0) continue;
      SCOPED_TRACE(board_text(game(), board));
      visit(board, truth->length);
      --count;
    }
  }

  static void expect_true_answer(const Board& board, const Answer& answer, std::optional<int> length) {
    ASSERT_EQ(has_win(answer.status), length.has_value());
    if (!length) {
      EXPECT_EQ(answer.status, Status::unsolvable);
      return;
    }
    EXPECT_TRUE(oracle::wins(game(), board, answer.moves));
    EXPECT_EQ(answer.best_length(), std::ssize(answer.moves));
    EXPECT_LE(answer.reached.lower_bound, *length);
    EXPECT_EQ(answer.length, answer.status == Status::solved ? *length : 0);
  }
};

TEST_P(AnyWin, AgreesWithTheOracleAboutWhatCanBeWon) {
  int wins = 0;
  for_small_boards(27, 300, [&](const Board& board, std::optional<int> length) {
    expect_true_answer(board, find_any_win(game(), board, {}), length);
    expect_true_answer(board, search_portfolio(game(), board, {}), length);
    wins += length ? 1 : 0;
  });
  EXPECT_GT(wins, 10);
  EXPECT_LT(wins, 290);
}

TEST_P(AnyWin, AKnownWinPrunesNoShorterOne) {
  // Every level counts as large for this one.
  Solver solver(0);
  for_small_boards(28, 200, [&](const Board& board, std::optional<int> length) {
    for (int spare = 0; length && spare < 2; ++spare) {
      const Answer answer = solver.solve(game(), board, {.known_length = *length + spare});
      EXPECT_EQ(answer.length, *length);
      EXPECT_TRUE((spare == 0 && answer.moves.empty()) || oracle::wins(game(), board, answer.moves));
    }
  });
}

RUN_FOR_EVERY_GAME(AnyWin);

}  // namespace
}  // namespace levelsmith::test
