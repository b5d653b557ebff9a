#pragma once

#include <memory>

#include "engine/game/evaluator.hpp"
#include "engine/graph/graph_analysis.hpp"
#include "engine/rating/evidence.hpp"
#include "engine/rating/player.hpp"
#include "engine/search/solver.hpp"

namespace levelsmith {

/// All that has been worked out about one board, from which its score, tags and explanation are read.
/// It keeps its buffers from board to board.
struct LevelAnalysis {
  /// The board must outlast whatever reads the analysis.
  void examine(const Game& game, const Board& board, const Budget& budget);

  /// Takes another copy of the examined board in its place.
  void refer_to(const Board& board);
  /// The counts of the graph of moves.
  const Metrics& counts();

  Solver solver;
  /// Its moves are there only if they took a search of their own.
  Answer answer;
  /// Of the graph that was rated.
  Metrics metrics;
  /// Whether that is a graph of decisions, and not of moves.
  bool has_decisions = false;
  /// Guessed from the length when the graph is null; empty for an unsolvable level.
  std::optional<Evidence> evidence;

  /// Null unless the explored part holds a win. The members below mean something only with it.
  const StateGraph* graph = nullptr;
  GraphAnalysis analysis;
  std::unique_ptr<Evaluator> evaluator;
  Player player;

 private:
  const Game* game_ = nullptr;
  const Board* board_ = nullptr;
  Budget budget_;
  std::optional<Metrics> counts_;

  void watch_player(const Game& game, const Budget& budget);
  void estimate(const Game& game, const Board& board, const StateGraph& explored, const Budget& budget);
};

}  // namespace levelsmith
