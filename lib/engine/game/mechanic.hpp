#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace levelsmith {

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
};

/// Something that a level can need of its player, and the tag for it. It has an event or a proof.
struct Mechanic {
  std::string_view tag;
  /// The tag is given when every solution has a move with this event.
  Events event = 0;
  /// Says no where it cannot tell.
  bool (*proof)(const SolvedGraph&) = nullptr;
};

}  // namespace levelsmith
