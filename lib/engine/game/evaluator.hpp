#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "engine/core/board.hpp"
#include "engine/game/factor.hpp"
#include "engine/game/playthrough.hpp"

namespace levelsmith {

/// What a solution can involve, as a set of bits.
using Events = unsigned;

namespace feat {

inline constexpr Events fall = 1;
inline constexpr Events push = 2;
inline constexpr Events portal = 4;
inline constexpr Events teamwork = 8;
inline constexpr Events rest_on_fruit = 16;
// These two are told from whole routes, and never by `Evaluator::events`.
inline constexpr Events eat = 32;
inline constexpr Events revisit = 64;

}  // namespace feat

/// One board as a player sizes it up. Moves are numbered `4 * actor + direction`, as in a state graph.
/// Every answer must be the same for boards that are the same puzzle. The board must outlast it.
class Evaluator {
 public:
  Evaluator() = default;
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  virtual ~Evaluator() = default;

  /// The moves that the level would take if only its walls stood in the way.
  [[nodiscard]] virtual int walk() const = 0;

  /// How far from the end each state looks, from 1 up. The keys lie end to end, `words` to each.
  virtual void evaluate(const std::uint64_t* keys, std::size_t words,
                        std::span<std::uint32_t> looks) const = 0;

  /// Whether `onward_moves` ever leaves a move out.
  [[nodiscard]] virtual bool has_switches() const = 0;
  /// The moves out of `to` that carry on from the move that led there. Any other is a switch.
  [[nodiscard]] virtual std::uint32_t onward_moves(StateKey from, int move, StateKey to) const = 0;

  /// What happens in a move that plays on or wins.
  virtual Events events(StateKey /*from*/, int /*move*/) { return 0; }
};

/// What the rating needs to know of a game.
class Critic {
 public:
  struct Traits {
    /// Of the built-in model, in points for each unit of a factor.
    PerFactor weights;
    /// How many moves the simulated player sees beyond the one in hand: at least 1.
    int look_ahead = 0;
    /// All that the game's levels can involve.
    Events events = 0;
    /// What makes a move a switch in this game, in words that follow "3 moves".
    std::string_view switch_phrase;
  };

  explicit Critic(const Traits& game_traits) : traits(game_traits) {}
  Critic(const Critic&) = delete;
  Critic& operator=(const Critic&) = delete;
  virtual ~Critic() = default;

  [[nodiscard]] virtual std::unique_ptr<Evaluator> read(const Board& board) const = 0;

  Traits traits;
};

}  // namespace levelsmith
