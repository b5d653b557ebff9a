#pragma once

#include <memory>
#include <optional>

#include "engine/core/range.hpp"
#include "engine/game/evaluator.hpp"
#include "engine/rating/model.hpp"
#include "engine/rating/planner.hpp"
#include "engine/rating/walker.hpp"
#include "engine/search/solver.hpp"

namespace levelsmith {

enum class Effort : std::uint8_t;

/// All that has been worked out about one board, from which its score, tags and explanation are read.
/// It keeps its buffers from board to board.
struct LevelAnalysis {
  /// The board must outlast whatever reads the analysis. `known` is a win, or empty.
  void examine(const Game& game, const Board& board, const Budget& budget, const Model& model, Effort effort,
               Moves known = {});
  /// Takes another copy of the examined board in its place.
  void refer_to(const Board& board);
  /// What the graph leaves of the budget, for another search.
  [[nodiscard]] const Budget& spare_budget() const { return budget_; }
  /// The counts of the graph of moves.
  const Metrics& counts();
  /// Makes a mechanic's trial of the examined board, which must be solved.
  std::optional<bool> try_without(const Mechanic& mechanic);
  /// Has the walker and the planner play the graph, and gives the factors of formula 2. A win takes `moves`.
  PerFactor walk(const StateGraph& walked, const GraphAnalysis& distances, const Evaluator& progress,
                 int moves, bool avoids_unknown = false);

  Solver solver;
  /// Its moves are there only if they took a search of their own.
  Answer answer;
  /// Of the graph that was rated.
  Metrics metrics;
  /// Whether that is a graph of decisions, and not of moves.
  bool has_decisions = false;

  /// Before rounding. Empty for an unsolvable level, or after a stop, which leaves the level over budget.
  std::optional<double> difficulty;
  /// As in `Rating`.
  std::optional<Range<double>> interval;
  /// All zeros for an estimate that found no win.
  PerFactor factors;

  /// Null unless the explored part holds a win. The members below mean something only with it.
  const StateGraph* graph = nullptr;
  GraphAnalysis analysis;
  std::unique_ptr<Evaluator> evaluator;
  Buffer<std::uint32_t> looks;
  Walker walker;

 private:
  Answer search(Want want, Effort effort, Moves known);
  void solve_without_graph(std::uint64_t all_memory, Effort effort, Moves known);
  Evidence plan(const StateGraph& played, const GraphAnalysis& distances, const Evaluator& progress);
  void rate(const Model& model);

  const Game* game_ = nullptr;
  const Board* board_ = nullptr;
  Budget budget_;
  std::optional<Metrics> counts_;
  Buffer<std::uint32_t> hindsight_;
  Walker wiser_walker_;
  Planner planner_;
};

/// Gives a level whose graph is out of reach a difficulty and an interval, by formula 2.
void estimate(const Game& game, const Board& board, const Budget& budget, const Model& model,
              LevelAnalysis& level);

}  // namespace levelsmith
