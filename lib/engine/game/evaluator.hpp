#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "engine/game/playthrough.hpp"

namespace levelsmith {

class Guide;

/// One board as a player sizes it up. Moves are numbered as the bits of `MoveSets` are.
/// Every answer must be the same for boards that are the same puzzle.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  /// How far from the end each state looks, from 1 up. The keys lie end to end, `words` to each.
  virtual void evaluate(const std::uint64_t* keys, std::size_t words,
                        std::span<std::uint32_t> looks) const = 0;

  /// What steers the search for any win; by default, the looks. The evaluator must outlast it.
  [[nodiscard]] virtual std::unique_ptr<Guide> guide() const;

  /// Whether a player sees that a move leads to a position with no safe move. A losing move is always seen.
  [[nodiscard]] virtual bool sees_stuck_positions() const { return false; }

  /// How far each state looks to a player who has got to know the level, where that removes a false
  /// impression. False, with `looks` as they were, where the game has no such view.
  virtual bool evaluate_with_hindsight(const StateGraph& /*graph*/,
                                       std::span<std::uint32_t> /*looks*/) const {
    return false;
  }

  /// Plays on to a state of the graph, or to the win when the key is empty, and adds the moves. Only a graph
  /// of decisions needs more than one.
  virtual void follow(Playthrough& playthrough, StateKey next, Moves& moves) const {
    moves.push_back(playthrough.follow(next));
  }

  /// What happens in a move that plays on or wins, for the game's mechanics.
  virtual Events events(StateKey /*from*/, int /*move*/) { return 0; }

  /// For rating formula 1: the moves that the level would take if only its walls stood in the way.
  [[nodiscard]] virtual int walk() const { return 0; }
  /// Whether `onward_moves` ever leaves a move out.
  [[nodiscard]] virtual bool has_switches() const { return false; }
  /// The moves out of `to` that carry on from the move that led there. Any other is a switch.
  [[nodiscard]] virtual std::uint32_t onward_moves(StateKey /*from*/, int /*move*/, StateKey /*to*/) const {
    return ~0U;
  }
};

}  // namespace levelsmith
