#pragma once

#include <concepts>
#include <cstdint>

#include "engine/core/bits.hpp"
#include "engine/core/board.hpp"
#include "engine/graph/step.hpp"

namespace levelsmith {

/// A game's rules, fixed to one board, as the searches use them.
///
/// A `Position` is the working form of a state and a `Key` the packed one: states that count as one have
/// equal keys, which use only their low `key_bits()`. Actors are numbered within a position, so the numbers
/// of an unpacked position need not be those that it had when it was packed.
template <class R>
concept Rules = requires(const R rules, const typename R::Key key, typename R::Position position, int actor,
                         Direction direction) {
  { rules.key_bits() } -> std::same_as<int>;
  { rules.actor_count() } -> std::same_as<int>;
  { rules.start() } -> std::convertible_to<typename R::Position>;
  { rules.pack(position) } -> std::same_as<typename R::Key>;
  rules.unpack(key, position);
  // A bit for each direction that is worth trying; the others are refused.
  { rules.open_directions(position, actor) } -> std::same_as<unsigned>;
  // Takes an open direction. The last argument is the position reached.
  { rules.step(position, actor, direction, position) } -> std::same_as<Step>;
};

/// Stands in for a callback that wants to see each position on the way to rest.
struct Unwatched {
  template <class Position>
  void operator()(const Position& /*position*/) const {}
};

}  // namespace levelsmith
