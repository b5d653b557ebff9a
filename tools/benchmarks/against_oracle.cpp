// Times the solver against the tests' naive oracle, on one thread, over random 8x8 Snakebird boards.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <vector>

#include "engine/game/designer.hpp"
#include "engine/search/solver.hpp"
#include "oracle/oracle.hpp"
#include "support/games.hpp"

namespace levelsmith {
namespace {

std::vector<Board> draw_boards(const Game& game, int birds, std::size_t count) {
  BoardSpec spec{FreeCells({8, 8}), {{birds, birds}, {3, 3}, {2, 2}, {}, {}}};
  game.designer().complete(spec, {});
  Random random(1);
  std::vector<Board> boards;
  for (Board board; boards.size() < count;) {
    if (game.designer().draw(spec, random, board)) boards.push_back(board);
  }
  return boards;
}

/// Lowers `least` to the processor time that the boards take, and returns the sum of their lengths.
template <class Solve>
int time_boards(const std::vector<Board>& boards, const Solve& solve, double& least) {
  const std::clock_t start = std::clock();
  int total = 0;
  for (const Board& board : boards) total += solve(board);
  least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  return total;
}

bool compare(int birds, std::size_t count) {
  const Game& game = *find_game("snakebird");
  const std::vector<Board> boards = draw_boards(game, birds, count);
  Solver solver;
  const Budget budget;
  const auto by_engine = [&](const Board& board) {
    return solver.solve(game, board, budget, Want::length).length;
  };
  const auto by_oracle = [&](const Board& board) { return oracle::shortest(game, board).value_or(0); };
  double engine = HUGE_VAL;
  double naive = HUGE_VAL;
  for (int round = 0; round < 3; ++round) {
    if (time_boards(boards, by_engine, engine) != time_boards(boards, by_oracle, naive)) return false;
  }
  const auto boards_in = [&](double seconds) { return static_cast<double>(count) / seconds; };
  fmt::print("| {} | {} | {:.0f} | {:.0f} | {:.0f}x |\n", birds, count, boards_in(naive), boards_in(engine),
             naive / engine);
  return true;
}

}  // namespace
}  // namespace levelsmith

int main() {
  fmt::print(
      "| birds | boards | oracle, boards/s | levelsmith, boards/s | ratio |\n| --- | --- | --- | --- | --- "
      "|\n");
  if (levelsmith::compare(1, 2000) && levelsmith::compare(2, 100)) return 0;
  fmt::print(stderr, "the solver and the oracle disagree\n");
  return 1;
}
