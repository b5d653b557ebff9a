#pragma once

#include <cstdint>
#include <functional>
#include <optional>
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
};

/// Finds the length of a changed board.
using Solve = std::function<Answer(const Board&)>;

/// Something that a level can need of its player, and the tag for it. It has an event, a proof or a trial.
struct Mechanic {
  std::string_view tag;
  /// The tag is given when every solution has a move with this event.
  Events event = 0;
  /// Says no where it cannot tell.
  std::function<bool(const SolvedGraph&)> proof;
  /// Takes a thing off a board of that many moves, to see whether it is a tool and not just in the way. Empty
  /// if the board has no such thing, or if the length matters and is given as 0. The generator steers toward
  /// tools.
  std::function<std::optional<bool>(const Board&, int length, const Solve&)> trial;
  /// The tags that are part of the same idea, so that its lesson may have them too.
  std::vector<std::string_view> includes;
  /// How the lessons of other mechanics treat it. Of a file's rules, nobody knows which can be done without.
  enum class InLessons : std::uint8_t { forbidden, shunned, ignored } in_lessons = InLessons::forbidden;
  /// In a few words; of a game from a file, the rules' lines.
  std::string_view meaning;
};

}  // namespace levelsmith
