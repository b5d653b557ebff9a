#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "core/board.hpp"
#include "games/factor.hpp"
#include "games/playthrough.hpp"

namespace levelsmith {

/// What a solution can involve, as a set of bits.
using Feats = unsigned;

namespace feat {

inline constexpr Feats fall = 1;
inline constexpr Feats push = 2;
inline constexpr Feats portal = 4;
inline constexpr Feats teamwork = 8;
inline constexpr Feats rest_on_fruit = 16;
// These two are told from whole routes, and never by `Reading::feats`.
inline constexpr Feats eat = 32;
inline constexpr Feats revisit = 64;

}  // namespace feat

/// One board as a player sizes it up. Moves are numbered `4 * actor + direction`, as in a state graph.
/// Every answer must be the same for boards that are the same puzzle. The board must outlast it.
class Reading {
 public:
  Reading() = default;
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;
  virtual ~Reading() = default;

  /// The moves that the level would take if only its walls stood in the way.
  [[nodiscard]] virtual int walk() const = 0;

  /// How far from the end each state looks, from 1 up. The keys lie end to end, `words` to each.
  virtual void judge(const std::uint64_t* keys, std::size_t words, std::span<std::uint32_t> looks) const = 0;

  /// Whether `onward_moves` ever leaves a move out.
  [[nodiscard]] virtual bool has_switches() const = 0;
  /// The moves out of `to` that carry on from the move that led there. Any other is a switch.
  [[nodiscard]] virtual std::uint32_t onward_moves(StateKey from, int move, StateKey to) const = 0;

  /// What happens in a move that plays on or wins.
  virtual Feats feats(StateKey /*from*/, int /*move*/) { return 0; }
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
    Feats feats = 0;
    /// What makes a move a switch in this game, in words that follow "3 moves".
    std::string_view switch_phrase;
  };

  explicit Critic(const Traits& game_traits) : traits(game_traits) {}
  Critic(const Critic&) = delete;
  Critic& operator=(const Critic&) = delete;
  virtual ~Critic() = default;

  [[nodiscard]] virtual std::unique_ptr<Reading> read(const Board& board) const = 0;

  Traits traits;
};

}  // namespace levelsmith
