#include "conformance/every_game.hpp"
#include "engine/core/cpu.hpp"
#include "engine/game/evaluator.hpp"
#include "engine/game/heuristic.hpp"
#include "engine/game/notation.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/graph/expander.hpp"
#include "engine/graph/state_graph.hpp"
#include "engine/rating/rater.hpp"
#include "engine/search/solver.hpp"
#include "formats/write/level_file.hpp"
#include "oracle/oracle.hpp"
#include "oracle/wild_boards.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

/// A game's rules and estimate without its own search, which would leave nothing for the general ones to do.
class WithoutOwnSearch final : public Game {
 public:
  explicit WithoutOwnSearch(const Game& game) : Game(game.about()), game_(game) {}

  [[nodiscard]] std::unique_ptr<Playthrough> play(const Board& board) const override {
    return game_.play(board);
  }
  [[nodiscard]] std::unique_ptr<AnyExpander> expander(const Board& board) const override {
    return game_.expander(board);
  }
  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(const Board& board) const override {
    return game_.evaluator(board);
  }
  [[nodiscard]] std::unique_ptr<Heuristic> heuristic(const Board& board) const override {
    return game_.heuristic(board);
  }

 private:
  const Game& game_;
};

class Engine : public EveryGame {
 protected:
  void TearDown() override { use_wide_instructions = cpu_has_wide_instructions(); }

  /// Visits boards whose state graph the oracle can finish quickly, with its truth.
  template <class Visit>
  static void for_wild_boards(std::uint64_t seed, int count, const Visit& visit) {
    Random random(seed);
    while (count > 0 && !HasFailure()) {
      const Board board = oracle::wild_board(game(), random);
      const auto truth = oracle::examine(game(), board, 600);
      if (!truth) continue;
      SCOPED_TRACE(board_text(game(), board));
      visit(board, *truth);
      --count;
    }
  }

  void expect_truth(const Board& board, const oracle::Truth& truth) {
    const Metrics metrics = solver.measure(game(), board, {});
    EXPECT_TRUE(metrics.exact);
    EXPECT_EQ(metrics.states, truth.metrics.states);
    EXPECT_EQ(metrics.safe_moves, truth.metrics.safe_moves);
    EXPECT_EQ(metrics.optimal_solutions, truth.metrics.optimal_solutions);
    EXPECT_EQ(metrics.dead_states, truth.metrics.dead_states);
    for (const Want want : {Want::length, Want::moves}) {
      const Answer answer = solver.solve(game(), board, {}, want);
      EXPECT_EQ(answer.status, truth.length ? Status::solved : Status::unsolvable);
      EXPECT_EQ(answer.length, truth.length.value_or(0));
      if (want == Want::length || !truth.length) continue;
      EXPECT_EQ(std::ssize(answer.moves), answer.length);
      EXPECT_TRUE(oracle::wins(game(), board, answer.moves));
      EXPECT_TRUE(replay(game(), board, answer.moves).wins());
    }
  }

  Solver solver;
};

TEST_P(Engine, AgreesWithTheOracle) {
  int boards = 0;
  int solvable = 0;
  for_wild_boards(1, 3000, [&](const Board& board, const oracle::Truth& truth) {
    use_wide_instructions = ++boards % 2 == 0 && cpu_has_wide_instructions();
    solvable += truth.length ? 1 : 0;
    expect_truth(board, truth);
  });
  EXPECT_GT(solvable, 200);
  EXPECT_LT(solvable, 2800);
}

TEST_P(Engine, TheSearchForLargeLevelsAgreesWithTheOracle) {
  const WithoutOwnSearch plain(game());
  solver = Solver(0);
  int won_in_layers = 0;
  for_wild_boards(6, 400, [&](const Board& board, const oracle::Truth& truth) {
    // Only the search for large levels reports its progress.
    bool reported = false;
    const Answer answer =
        solver.solve(plain, board, {.on_progress = [&](const SearchProgress&) { reported = true; }});
    won_in_layers += reported && truth.length ? 1 : 0;
    EXPECT_EQ(answer.status, truth.length ? Status::solved : Status::unsolvable);
    EXPECT_EQ(answer.length, truth.length.value_or(0));
    EXPECT_EQ(std::ssize(answer.moves), answer.length);
    EXPECT_EQ(oracle::wins(game(), board, answer.moves), truth.length.has_value());
  });
  EXPECT_GT(won_in_layers, 20);
}

TEST_P(Engine, OneMoveLowersAnEstimateByOneAtMost) {
  constexpr int hopeless = 1000;
  // A bound that never falls, or is never hopeless, would keep the rule without being put to it.
  int falls = 0;
  int hopeless_states = 0;
  bool has_estimate = false;
  for_wild_boards(7, 1000, [&](const Board& board, const oracle::Truth& /*truth*/) {
    const auto heuristic = game().heuristic(board);
    if (!heuristic) return;
    has_estimate = true;
    const StateGraph& graph = solver.explore(game(), board, {});
    // All at once, as the search asks.
    std::vector<std::uint8_t> estimates(graph.state_count);
    heuristic->estimate(graph.key_of(0).data(), static_cast<int>(graph.key_of(0).size()), estimates);
    const auto estimate_of = [&](std::uint32_t state) {
      return estimates[state] == Heuristic::hopeless ? hopeless : int{estimates[state]};
    };
    for (std::uint32_t state = 0; state < graph.expanded(); ++state) {
      int least_after = graph.moves[state].winning != 0 ? 0 : hopeless;
      for (const std::uint32_t next : graph.successors(state))
        least_after = std::min(least_after, estimate_of(next));
      ASSERT_LE(estimate_of(state), least_after + 1);
      falls += least_after > 0 && estimate_of(state) == least_after + 1 ? 1 : 0;
      hopeless_states += estimate_of(state) == hopeless ? 1 : 0;
    }
  });
  if (!has_estimate && !game().name().starts_with("snakebird"))
    GTEST_SKIP() << "the game gives the search no estimate";
  EXPECT_GT(falls, 1000);
  EXPECT_GT(hopeless_states, 100);
}

TEST_P(Engine, GivesOneSolutionAtAnyBudget) {
  int compared = 0;
  for_wild_boards(8, 300, [&](const Board& board, const oracle::Truth& truth) {
    const Answer tight = solver.solve(game(), board, {.max_states = truth.metrics.states});
    if (tight.status != Status::solved) return;
    ++compared;
    EXPECT_EQ(tight.moves, solver.solve(game(), board, {}).moves);
    EXPECT_EQ(tight.moves, Rater().rate(game(), board, {}).answer.moves);
  });
  EXPECT_GT(compared, 15);
}

TEST_P(Engine, TheCanonicalBoardIsTheSamePuzzle) {
  for_wild_boards(2, 200, [&](const Board& board, const oracle::Truth& truth) {
    const Board canonical = game().canonical(board);
    EXPECT_EQ(game().canonical(canonical), canonical);
    EXPECT_EQ(level_id(game(), canonical), level_id(game(), board));
    expect_truth(canonical, truth);
  });
}

TEST_P(Engine, ATightBudgetNeverGivesAWrongAnswer) {
  int cut_short = 0;
  for_wild_boards(3, 300, [&](const Board& board, const oracle::Truth& truth) {
    // A game's own search may count fewer states than the graph has, or none.
    const std::uint64_t used = solver.solve(game(), board, {}).reached.states;
    const Answer answer =
        solver.solve(game(), board, {.max_states = (used > 0 ? used : truth.metrics.states) / 3 + 1});
    if (answer.status == Status::over_budget) {
      ++cut_short;
      EXPECT_LE(answer.reached.lower_bound, truth.length.value_or(answer.reached.lower_bound));
    } else {
      EXPECT_EQ(answer.status == Status::solved, truth.length.has_value());
      EXPECT_EQ(answer.length, truth.length.value_or(0));
    }
  });
  EXPECT_GT(cut_short, 20);
}

TEST_P(Engine, EachPositionOfASolutionIsALevelOneMoveShorter) {
  for_wild_boards(4, 200, [&](const Board& board, const oracle::Truth& /*truth*/) {
    const Answer answer = solver.solve(game(), board, {});
    const auto playthrough = game().play(board);
    for (int done = 1; done < answer.length; ++done) {
      ASSERT_EQ(playthrough->play(answer.moves[done - 1]).outcome, Outcome::playing);
      EXPECT_EQ(solver.solve(game(), playthrough->position(), {}).length, answer.length - done);
    }
  });
}

TEST_P(Engine, BoardsAndMovesSurviveAsText) {
  for_wild_boards(5, 300, [&](const Board& board, const oracle::Truth& /*truth*/) {
    EXPECT_EQ(parse_level(board_text(game(), board), &game()).board, board);
    const Moves moves = solver.solve(game(), board, {}).moves;
    const Notation& notation = game().notation();
    EXPECT_EQ(notation.read_moves(board, notation.write_moves(board, moves)).moves, moves);
  });
}

RUN_FOR_EVERY_GAME(Engine);

}  // namespace
}  // namespace levelsmith::test
