#include <algorithm>
#include <queue>
#include <span>
#include <vector>

#include "engine/graph/expander.hpp"
#include "engine/graph/state_table.hpp"
#include "engine/rating/level_analysis.hpp"

namespace levelsmith {

// The constants here were fitted to levels whose exact difficulty is known; docs/benchmarks.md says how well
// they hold.

namespace {

constexpr std::uint64_t most_states_by_looks = 300'000;

/// The part of a level that is seen by always trying the best-looking position next.
struct PartByLooks {
  StateGraph graph;
  std::vector<std::uint64_t> keys;
  /// The positions tried that looked no better than an earlier one.
  double wasted_tries = 0;
};

template <int KeyWords>
void explore_by_looks(const Expander<KeyWords>& level, const Evaluator& evaluator, const Budget& budget,
                      PartByLooks& part) {
  using Waiting = std::pair<std::uint32_t, std::uint32_t>;
  const std::uint64_t most_states =
      std::min({budget.max_states, most_states_by_looks, budget.max_memory / (400 + 32 * KeyWords)});
  StateGraph& graph = part.graph;
  StateTable<KeyWords> table;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting;
  std::vector<Bits<KeyWords>> successors(level.most_moves);
  // The states in the order of their expansion, and then those still waiting: a graph's own order.
  std::vector<std::uint32_t> order;
  table.clear();
  table.insert({&level.start, 1}, [](std::uint32_t) {});
  graph.first_edge.assign(1, 0);
  for (std::uint32_t queued = 0, record = ~0U;;) {
    for (; queued < table.size(); ++queued) {
      std::uint32_t look = 0;
      evaluator.evaluate(table[queued].words.data(), KeyWords, {&look, 1});
      waiting.emplace(look, queued);
    }
    if (waiting.empty() || table.size() > most_states || budget.stopped()) break;
    const auto [look, state] = waiting.top();
    waiting.pop();
    order.push_back(state);
    part.wasted_tries += look >= record ? 1 : 0;
    record = std::min(record, look);
    graph.moves.resize(order.size());
    const std::size_t count =
        level.expand(table.keys(state, state + 1), &graph.moves[order.size() - 1], successors.data())
            .successors;
    table.insert({successors.data(), count}, [&](std::uint32_t next) { graph.edges.push_back(next); });
    graph.first_edge.push_back(static_cast<std::uint32_t>(graph.edges.size()));
  }
  for (; !waiting.empty(); waiting.pop()) order.push_back(waiting.top().second);

  std::vector<std::uint32_t> numbers(order.size());
  for (const std::uint32_t state : order) {
    numbers[state] = graph.state_count++;
    part.keys.insert(part.keys.end(), table[state].words.begin(), table[state].words.end());
  }
  for (std::uint32_t& edge : std::span(graph.edges.data(), graph.edges.size())) edge = numbers[edge];
  graph.key_of = [&part](std::uint32_t state) {
    return StateKey(&part.keys[std::size_t{state} * KeyWords], KeyWords);
  };
}

void set_estimate(LevelAnalysis& level, double value, double margin) {
  const auto on_scale = [](double difficulty) {
    return rounded_difficulty(std::clamp(difficulty, 0.0, 99.9));
  };
  level.difficulty = on_scale(value);
  level.interval = {on_scale(*level.difficulty - margin), on_scale(*level.difficulty + margin)};
}

/// The states of unknown fate are taken for traps, and then for plainly lost.
void estimate_from_win(const Game& game, const Model& model, const StateGraph& graph,
                       const GraphAnalysis& distances, const Evaluator& evaluator, LevelAnalysis& level) {
  const double hopeful = model.difficulty(game, level.walk(graph, distances, evaluator, true));
  level.factors = level.walk(graph, distances, evaluator);
  const double fearful = model.difficulty(game, level.factors);
  set_estimate(level, 0.6 * (fearful + hopeful) - 12, 20);
}

}  // namespace

void estimate(const Game& game, const Board& board, const Budget& budget, const Model& model,
              LevelAnalysis& level) {
  if (level.graph != nullptr)
    return estimate_from_win(game, model, *level.graph, level.analysis, *level.evaluator, level);
  // Ties then fall alike for every copy of the puzzle.
  const Board canonical = game.canonical(board);
  const std::unique_ptr<Evaluator> evaluator = game.evaluator(canonical);
  PartByLooks part;
  const auto rules = level.has_decisions ? game.decision_expander(canonical) : game.expander(canonical);
  if (rules->is_too_wide) return;
  with_key_width(*rules, [&](const auto& expander) { explore_by_looks(expander, *evaluator, budget, part); });
  GraphAnalysis distances;
  distances.analyse(part.graph);
  if (distances.length()) return estimate_from_win(game, model, part.graph, distances, *evaluator, level);
  const double wasted_share = (part.wasted_tries + 5) / (part.graph.expanded() + 5);
  set_estimate(level, game.about().stubborn_difficulty * wasted_share, 25);
}

}  // namespace levelsmith
