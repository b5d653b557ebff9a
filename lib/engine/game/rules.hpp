#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "engine/core/bits.hpp"
#include "engine/core/board.hpp"
#include "engine/core/move.hpp"
#include "engine/graph/step.hpp"

namespace levelsmith {

/// A class of rules with more controls than the steps has their `control_count`, and takes a control as an
/// `int`.
template <class R>
inline constexpr int control_count_of = step_count;
template <class R>
  requires(R::control_count > 0)
inline constexpr int control_count_of<R> = R::control_count;
template <class R>
using ControlOf = std::conditional_t<control_count_of<R> == step_count, Direction, int>;

/// A game's rules, fixed to one board, as the searches use them.
///
/// A `Position` is the working form of a state and a `Key` the packed one: states that count as one have
/// equal keys, which use only their low `key_bits()`. Actors are numbered within a position, so the numbers
/// of an unpacked position need not be those that it had when it was packed.
template <class R>
concept Rules = requires(const R rules, const typename R::Key key, typename R::Position position, int actor,
                         ControlOf<R> control) {
  { rules.key_bits() } -> std::same_as<int>;
  { rules.actor_count() } -> std::same_as<int>;
  { rules.start() } -> std::convertible_to<typename R::Position>;
  { rules.pack(position) } -> std::same_as<typename R::Key>;
  rules.unpack(key, position);
  // A bit for each control that is worth trying; the others are refused.
  { rules.open_controls(position, actor) } -> std::same_as<unsigned>;
  // Takes an open control. The last argument is the position reached.
  { rules.step(position, actor, control, position) } -> std::same_as<Step>;
};

/// Stands in for a callback that wants to see each position on the way to rest.
struct Unwatched {
  template <class Position>
  void operator()(const Position& /*position*/) const {}
};

}  // namespace levelsmith
