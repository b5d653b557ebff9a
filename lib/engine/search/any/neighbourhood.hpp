#pragma once

#include <span>
#include <vector>

#include "engine/game/evaluator.hpp"
#include "engine/graph/graph_analysis.hpp"
#include "engine/search/any/state_space.hpp"

namespace levelsmith {

/// The states before each step of a win, from the start on.
using KeyPath = std::vector<std::vector<std::uint64_t>>;

KeyPath keys_along(const Game& game, const Board& board, const Moves& win);

/// The same win in the graph of decisions; empty if that has no such way.
KeyPath decisions_along(const Game& game, const Board& board, const AnyExpander& decisions, const Moves& win);

/// The part of a level that lies within a few steps of a win. A shorter win is often there too.
class Neighbourhood {
 public:
  /// The rules must outlast it.
  Neighbourhood(const AnyExpander& rules, const KeyPath& win);
  Neighbourhood(const Neighbourhood&) = delete;
  Neighbourhood& operator=(const Neighbourhood&) = delete;

  /// Widens it, breadth first, to about so many states, and analyses it. The win itself is always taken in.
  /// False if the budget or the level ended first.
  bool grow(std::uint64_t states, const Budget& budget);

  /// Empty if it was stopped before it held the win.
  [[nodiscard]] KeyPath shortest_win() const;

  StateGraph graph;
  GraphAnalysis distances;

 private:
  StateSpace space_;
  std::uint32_t win_states_ = 0;
};

}  // namespace levelsmith
