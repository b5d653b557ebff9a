#include "engine/rating/level_analysis.hpp"

#include <algorithm>

#include "engine/graph/expander.hpp"
#include "engine/rating/logarithm.hpp"
#include "engine/rating/probe.hpp"

namespace levelsmith {

void LevelAnalysis::examine(const Game& game, const Board& board, const Budget& budget) {
  const std::unique_ptr<AnyExpander> decisions = game.decision_expander(board);
  has_decisions = decisions != nullptr;
  const StateGraph& explored =
      decisions ? solver.explore(*decisions, budget) : solver.explore(game, board, budget);
  game_ = &game;
  board_ = &board;
  budget_ = budget;
  counts_.reset();
  answer = {.status = Status::over_budget,
            .reached = {static_cast<int>(explored.layer_starts.size()), explored.state_count}};
  metrics = {};
  evidence.reset();
  graph = nullptr;
  if (budget.stopped()) return;
  analysis.analyse(explored);
  if (budget.stopped()) return;
  metrics = analysis.metrics();
  answer = {.status = Status::unsolvable, .reached = {.states = explored.state_count}};
  if (!analysis.length() && explored.is_complete()) return;

  evaluator = game.evaluator(board);
  evidence = {.walk = evaluator->walk(), .branching = metrics.branching()};
  if (!analysis.length()) return estimate(game, board, explored, budget);
  graph = &explored;
  answer.status = Status::solved;
  answer.length = answer.reached.lower_bound = *analysis.length();
  if (has_decisions) answer = solver.solve(game, board, budget);
  evidence->length = answer.reached.lower_bound;
  watch_player(game, budget);
}

void LevelAnalysis::refer_to(const Board& board) {
  board_ = &board;
  evaluator = game_->evaluator(board);
}

const Metrics& LevelAnalysis::counts() {
  if (!counts_) counts_ = has_decisions ? Solver().measure(*game_, *board_, budget_) : metrics;
  return *counts_;
}

void LevelAnalysis::watch_player(const Game& game, const Budget& budget) {
  player.size_up(*graph, analysis, *evaluator, game.about().look_ahead);
  const Player::Tally route = budget.stopped() ? Player::Tally{} : player.find_easiest_route();
  evidence->bits = route.bits();
  evidence->counter_moves = route.counter_moves;
  evidence->traps = route.traps;
  evidence->switches = route.switches;
  evidence->wasted_tries = route.bits() > 0 && !budget.stopped() ? player.count_wasted_tries() : 0;
  if (!budget.stopped()) return;
  answer.status = Status::over_budget;
  evidence.reset();
  graph = nullptr;
}

/// With no route to follow, the route is taken to ask what one typically does after as many vain tries.
void LevelAnalysis::estimate(const Game& game, const Board& board, const StateGraph& explored,
                             const Budget& budget) {
  const double states = explored.state_count;

  // The shortest search may use all of the memory, so a large graph has to go first, and that search's own
  // buffers afterwards.
  constexpr double bytes_per_state = 100;
  const bool is_large = 8 * states * bytes_per_state > static_cast<double>(budget.max_memory);
  if (is_large) {
    solver = {};
    analysis = {};
    player = {};
  }
  answer = solver.solve(game, board, budget);
  if (is_large) solver = {};
  if (answer.status == Status::unsolvable) return evidence.reset();

  constexpr std::uint64_t most_probed = 100'000;
  evidence->wasted_tries = probe(game, board, *evaluator, std::min(budget.max_states, most_probed), budget);
  const double doublings = portable_log2(1 + evidence->wasted_tries / 16);
  const double bits = evidence->bits = doublings * doublings / 4;
  evidence->counter_moves = 0.35 * bits;
  evidence->traps = 0.5 * bits;
  evidence->switches = evaluator->has_switches() ? 0.7 * bits : 0;
  evidence->length = answer.status == Status::solved
                         ? answer.length
                         : std::max(answer.reached.lower_bound, evidence->walk + static_cast<int>(2 * bits));
}

}  // namespace levelsmith
