#include "engine/rating/level_analysis.hpp"

#include <algorithm>
#include <cmath>

#include "engine/graph/expander.hpp"
#include "engine/rating/formula_1/formula_1.hpp"
#include "engine/rating/logarithm.hpp"
#include "engine/rating/rater.hpp"
#include "engine/search/any_win.hpp"

namespace levelsmith {

namespace {

double bits_of(double chance) {
  return std::max(0.0, -portable_log2(std::max(chance, 1e-300)));
}

}  // namespace

void LevelAnalysis::examine(const Game& game, const Board& board, const Budget& budget, const Model& model,
                            Effort effort, Moves known) {
  game_ = &game;
  board_ = &board;
  budget_ = budget;
  counts_.reset();
  difficulty.reset();
  interval.reset();
  factors = {};
  metrics = {};
  graph = nullptr;

  const std::unique_ptr<AnyExpander> decisions = game.decision_expander(board);
  has_decisions = decisions != nullptr;
  // Other searches run while the graph is held. Beside a graph of decisions, they are the larger.
  budget_.max_memory -= budget.max_memory / (has_decisions ? 2 : 5);
  const bool makes_do = effort == Effort::any_win && !budget.is_first_try;
  // Reading the graph takes about as long as building it, and the rest of the time is for finding a win.
  const Budget for_graph = budget_.with_time_share(makes_do ? 0.25 : 1);
  const StateGraph& explored =
      decisions ? solver.explore(*decisions, for_graph) : solver.explore(game, board, for_graph);
  budget_.max_memory = budget.max_memory - std::min(explored.charged_bytes, budget_.max_memory);
  answer = {.status = Status::over_budget,
            .reached = {static_cast<int>(explored.layer_starts.size()), explored.state_count}};
  const auto is_stopped = [&] { return makes_do ? budget.interrupted() : budget.stopped(); };
  if (is_stopped() || (!explored.is_complete() && effort != Effort::estimate && !makes_do)) return;
  analysis.analyse(explored);
  metrics = analysis.metrics();
  if (analysis.length()) {
    graph = &explored;
    answer = has_decisions ? search(Want::length, effort, std::move(known))
                           : proved_answer(*analysis.length(), explored.state_count);
  } else if (explored.is_complete()) {
    // A level that starts won has no winning move either.
    const bool is_invalid =
        has_decisions && solver.solve(game, board, {.max_states = 1}, Want::length).status == Status::invalid;
    answer = is_invalid ? Answer{} : proved_answer(0, explored.state_count);
  } else {
    solve_without_graph(budget.max_memory, effort, std::move(known));
  }
  if (is_stopped() && has_win(answer.status))
    answer = {.status = Status::over_budget, .reached = answer.reached};
  if (answer.status == Status::unsolvable || answer.status == Status::invalid || is_stopped()) {
    graph = nullptr;
    return;
  }
  evaluator = game.evaluator(board);
  rate(model);
}

Answer LevelAnalysis::search(Want want, Effort effort, Moves known) {
  if (effort != Effort::any_win) return solver.solve(*game_, *board_, budget_, want);
  return best_answer(solver, *game_, *board_, budget_.with_time_share(0.9), Want::moves, std::move(known));
}

/// The shortest search may use all of the memory, so a large graph has to go first, and that search's own
/// buffers afterwards.
void LevelAnalysis::solve_without_graph(std::uint64_t all_memory, Effort effort, Moves known) {
  const bool is_large = all_memory - budget_.max_memory > all_memory / 8;
  if (is_large) {
    budget_.max_memory = all_memory;
    solver = {};
    analysis = {};
    walker = {};
    planner_ = {};
  }
  const SearchProgress explored = answer.reached;
  answer = search(Want::moves, effort, std::move(known));
  if (effort == Effort::any_win) answer = with_win(std::move(answer), {}, {explored.lower_bound});
  if (is_large) solver = {};
}

void LevelAnalysis::rate(const Model& model) {
  if (model.formula == 1) {
    factors = graph != nullptr ? formula_1::factors_of(plan(*graph, analysis, *evaluator),
                                                       answer.reached.lower_bound, evaluator->walk())
                               : formula_1::guess_factors(*game_, *board_, *this, budget_);
  } else if (metrics.exact) {
    factors = walk(*graph, analysis, *evaluator, answer.best_length());
  } else {
    return estimate(*game_, *board_, budget_, model, *this);
  }
  difficulty = model.difficulty(*game_, factors);
}

/// Sets `looks` too.
Evidence LevelAnalysis::plan(const StateGraph& played, const GraphAnalysis& distances,
                             const Evaluator& progress) {
  looks.resize(played.state_count);
  const std::span<std::uint32_t> seen(looks.data(), looks.size());
  progress.evaluate(played.key_of(0).data(), played.key_of(0).size(), seen);
  return planner_.play(played, distances, progress, seen, game_->about().look_ahead);
}

PerFactor LevelAnalysis::walk(const StateGraph& walked, const GraphAnalysis& distances,
                              const Evaluator& progress, int moves, bool avoids_unknown) {
  const Evidence planned = plan(walked, distances, progress);
  const std::span<const std::uint32_t> seen(looks.data(), looks.size());
  Walker::Level level{&walked, &distances, seen, progress.sees_stuck_positions(), avoids_unknown};
  const Walker::Chances chances = walker.walk(level);
  const double bits = bits_of(chances.of_winning);

  // A trick that is repeated along a long solution costs less each time, and a small level can be tried out
  // in full.
  const double length = *distances.length();
  const double per_bit = 1 / std::sqrt(length + 10);
  const double states = walked.state_count;
  double points =
      per_bit * (walked.is_complete() ? std::min(bits, std::max(2 * std::sqrt(states), states / 4)) : bits);
  // A short level is soon played again.
  points = std::min(points, std::max<double>(length, moves) / 10);
  hindsight_.resize(points > 1 ? looks.size() : 0);
  if (points > 1 && progress.evaluate_with_hindsight(walked, {hindsight_.data(), hindsight_.size()})) {
    // One false impression, however often it misleads, is one idea.
    level.looks = {hindsight_.data(), hindsight_.size()};
    points = std::min(points, 1 + 4 * per_bit * bits_of(wiser_walker_.walk(level).of_winning));
  }

  PerFactor sizes;
  sizes[Factor::traps] = bits > 0 ? points * std::min(1.0, bits_of(chances.of_missing_the_traps) / bits) : 0;
  sizes[Factor::false_leads] = points - sizes[Factor::traps];
  sizes[Factor::decisions] = planned.size_of(planned.bits) +
                             std::min(game_->about().size_weight * portable_log2(states), length / 3);
  sizes[Factor::length] = portable_log2(1 + length / 10);
  return sizes;
}

void LevelAnalysis::refer_to(const Board& board) {
  board_ = &board;
  evaluator = game_->evaluator(board);
}

std::optional<bool> LevelAnalysis::try_without(const Mechanic& mechanic) {
  return mechanic.trial(*board_, answer.length, [this](const Board& changed) {
    return solver.solve(*game_, changed, budget_, Want::length);
  });
}

const Metrics& LevelAnalysis::counts() {
  if (!counts_ && !has_decisions) counts_ = metrics;
  if (!counts_) {
    Budget budget = budget_.with_time_share(0.5);
    // A level that has used up its time still gets counts.
    if (budget.is_timed() && !metrics.exact)
      budget = {.max_states = std::min<std::uint64_t>(budget.max_states, 20'000),
                .max_memory = budget.max_memory,
                .stop = budget.stop};
    counts_ = Solver().measure(*game_, *board_, budget);
  }
  return *counts_;
}

}  // namespace levelsmith
