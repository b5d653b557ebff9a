#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/graph/answer.hpp"

namespace levelsmith {

struct Board;
class GraphAnalysis;
class Playthrough;
struct StateGraph;

/// What can happen in a move, as bits that a game gives their meanings.
using Events = std::uint32_t;

/// A state graph that holds a win, though the budget may have cut it short.
struct SolvedGraph {
  const StateGraph& graph;
  const GraphAnalysis& analysis;
  /// For reading the states' keys.
  const Playthrough& playthrough;
  /// The state before each move of a shortest solution.
  std::span<const std::uint32_t> shortest;
  const Board& board;
  /// The fewest moves.
  int length;
  /// Finds the length of a changed board, within the rating's budget.
  std::function<Answer(const Board&)> solve;
};

/// Something that a level can need of its player, and the tag for it. It has an event or a proof.
struct Mechanic {
  std::string_view tag;
  /// The tag is given when every solution has a move with this event.
  Events event = 0;
  /// Says no where it cannot tell.
  bool (*proof)(const SolvedGraph&) = nullptr;
  /// The tags that are part of the same idea, so that its lesson may have them too.
  std::vector<std::string_view> includes;
};

}  // namespace levelsmith
