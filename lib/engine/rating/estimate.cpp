#include <algorithm>
#include <cmath>
#include <queue>
#include <span>
#include <vector>

#include "engine/rating/level_analysis.hpp"
#include "engine/rating/logarithm.hpp"
#include "engine/search/any/neighbourhood.hpp"
#include "engine/search/any_win.hpp"

namespace levelsmith {

// The constants here were fitted to levels whose exact difficulty is known; docs/benchmarks.md says how well
// they hold.

namespace {

constexpr std::uint64_t most_estimate_states = 100'000;

/// A level's states as the rating has them.
struct RatedBoard {
  RatedBoard(const Game& of, Board shown)
      : game(of),
        board(std::move(shown)),
        rules(game.decision_expander(board)),
        has_decisions(rules != nullptr) {
    if (!rules) rules = game.expander(board);
  }

  [[nodiscard]] Answer search(Solver& solver, const Budget& budget) const {
    std::optional<Answer> fewest = fewest_decisions(game, board, budget);
    return fewest ? std::move(*fewest) : best_answer(solver, game, board, budget, Want::moves);
  }

  [[nodiscard]] KeyPath path_of(const Moves& win) const {
    if (win.empty()) return {};
    return has_decisions ? decisions_along(game, board, *rules, win) : keys_along(game, board, win);
  }

  [[nodiscard]] int moves_along(const KeyPath& win) const {
    const std::unique_ptr<Playthrough> playthrough = game.play(board);
    Moves moves;
    for (std::size_t i = 1; i < win.size(); ++i) evaluator->follow(*playthrough, win[i], moves);
    return static_cast<int>(moves.size()) + 1;
  }

  const Game& game;
  Board board;
  std::unique_ptr<AnyExpander> rules;
  bool has_decisions;
  std::unique_ptr<Evaluator> evaluator = game.evaluator(board);
};

/// What is seen by always trying the best-looking position next.
struct TriesByLooks {
  /// Empty if none was found.
  KeyPath win;
  double tries = 0;
  /// Those that looked no better than an earlier one.
  double wasted_tries = 0;
  /// The steps out of the positions tried, and those that looked better.
  double steps = 0;
  double better_steps = 0;
  /// The best look, as a share of the first.
  double way_left = 1;

  [[nodiscard]] double wasted_share() const { return (wasted_tries + 5) / (tries + 5); }
};

TriesByLooks try_by_looks(const RatedBoard& level, const Budget& budget) {
  using Waiting = std::pair<std::uint32_t, std::uint32_t>;
  StateSpace space(*level.rules, level.game.play(level.board)->state_key().size());
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting;
  std::vector<std::uint32_t> looks;
  std::vector<std::uint32_t> parents;
  const auto queue_new_states = [&](std::uint32_t parent) {
    for (auto state = static_cast<std::uint32_t>(looks.size()); state < space.size(); ++state) {
      level.evaluator->evaluate(space.key(state).data(), space.key(state).size(), {&looks.emplace_back(), 1});
      waiting.emplace(looks.back(), state);
      parents.push_back(parent);
    }
  };
  TriesByLooks seen;
  queue_new_states(0);
  for (std::uint32_t record = ~0U; !waiting.empty() && !space.exceeds(budget, 32);) {
    auto [look, state] = waiting.top();
    waiting.pop();
    const StateSpace::Expansion* const found = space.expand({&state, 1}, budget);
    if (found == nullptr) break;
    if (found->moves.front().winning != 0) {
      for (;; state = parents[state]) {
        seen.win.emplace_back(space.key(state).begin(), space.key(state).end());
        if (state == 0) break;
      }
      std::ranges::reverse(seen.win);
      break;
    }
    queue_new_states(state);
    ++seen.tries;
    seen.wasted_tries += look >= record ? 1 : 0;
    record = std::min(record, look);
    seen.way_left = static_cast<double>(record) / looks.front();
    for (const std::uint32_t next : found->successors) {
      ++seen.steps;
      seen.better_steps += looks[next] < look ? 1 : 0;
    }
  }
  return seen;
}

void set_estimate(LevelAnalysis& level, double value, double margin) {
  const auto on_scale = [](double difficulty) {
    return rounded_difficulty(std::clamp(difficulty, 0.0, 99.9));
  };
  level.difficulty = on_scale(value);
  level.interval = {on_scale(*level.difficulty - margin), on_scale(*level.difficulty + margin)};
}

/// The states of unknown fate are taken for plainly lost, and then for traps.
void estimate_from_graph(const Game& game, const Model& model, LevelAnalysis& level) {
  const int moves = level.answer.best_length();
  const double hopeful =
      model.difficulty(game, level.walk(*level.graph, level.analysis, *level.evaluator, moves, true));
  level.factors = level.walk(*level.graph, level.analysis, *level.evaluator, moves);
  const double fearful = model.difficulty(game, level.factors);
  set_estimate(level, 0.6 * (fearful + hopeful) - 12, 20);
}

/// The same two walks, around a win. The more of its steps look like steps back, as when a box has to be
/// moved out of the way, the likelier it is that the unknown holds traps. A level that yields to looks alone
/// is marked down.
void estimate_from_win(const RatedBoard& rated, KeyPath win, const TriesByLooks& seen, const Budget& budget,
                       const Model& model, LevelAnalysis& level) {
  if (win.empty()) return;
  constexpr int most_rounds = 3;
  std::optional<Neighbourhood> near;
  for (int round = 1;; ++round) {
    near.emplace(*rated.rules, win);
    near->grow(budget.max_states, budget);
    KeyPath shorter = near->shortest_win();
    if (shorter.empty()) return;
    if (shorter.size() == win.size() || round == most_rounds) break;
    win = std::move(shorter);
  }
  const int moves = rated.moves_along(win);
  const PerFactor hopeful = level.walk(near->graph, near->distances, *rated.evaluator, moves, true);
  level.factors = level.walk(near->graph, near->distances, *rated.evaluator, moves);
  const std::vector<std::uint32_t> path = near->distances.shortest_path(near->graph);
  double steps_back = 0.5;
  for (std::size_t i = 1; i < path.size(); ++i)
    steps_back += level.looks[path[i]] > level.looks[path[i - 1]] ? 1 : 0;
  const double fear = std::sqrt(steps_back / static_cast<double>(path.size()));
  for (const Factor factor : {Factor::traps, Factor::false_leads})
    level.factors[factor] = fear * level.factors[factor] + (1 - fear) * hopeful[factor];
  set_estimate(level, model.difficulty(rated.game, level.factors) * (0.6 + 0.4 * seen.wasted_share()), 20);
}

void estimate_without_win(const Game& game, const TriesByLooks& seen, LevelAnalysis& level) {
  const double better_share = (seen.better_steps + 2) / (seen.steps + 5);
  // Little headway, many tries, and few steps that look like progress take it toward the top of the scale.
  const double beyond =
      0.5 * seen.way_left + 0.1 * portable_log2((seen.tries + 1) / 128) + 1.5 * (0.25 - better_share);
  const double stubborn = game.about().stubborn_difficulty;
  const double difficulty = stubborn + (100 - stubborn) * beyond / (1 + std::abs(beyond));
  // A level in which nearly every try makes headway is only long.
  const double wasted = seen.wasted_share();
  set_estimate(level, difficulty * std::min(0.8 + 0.2 * wasted, 1.8 * wasted), 25);
}

}  // namespace

void estimate(const Game& game, const Board& board, const Budget& budget, const Model& model,
              LevelAnalysis& level) {
  if (level.graph != nullptr) return estimate_from_graph(game, model, level);
  // What is left to do takes a moment, and a level that has used up its time still gets its estimate.
  Budget brief = budget.within(budget.is_timed() ? most_estimate_states / 5 : most_estimate_states,
                               budget.max_memory / 4);
  brief.deadline = Budget::forever;
  // Ties then fall alike for every copy of the puzzle.
  const RatedBoard canonical(game, game.canonical(board));
  if (canonical.rules->is_too_wide) return;
  const TriesByLooks seen = try_by_looks(canonical, brief);
  // A win with needless steps back would overrate the level, so the shorter of two counts.
  KeyPath win = seen.win;
  if (!budget.is_timed()) {
    KeyPath found = canonical.path_of(canonical.search(level.solver, brief).moves);
    if (!found.empty() && (win.empty() || found.size() < win.size())) win = std::move(found);
  }
  if (!win.empty()) {
    estimate_from_win(canonical, std::move(win), seen, brief, model, level);
  } else if (!level.answer.moves.empty()) {
    const RatedBoard own(game, board);
    estimate_from_win(own, own.path_of(level.answer.moves), seen, brief, model, level);
  }
  if (!level.difficulty) estimate_without_win(game, seen, level);
}

}  // namespace levelsmith
