#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "engine/core/bits.hpp"
#include "engine/game/heuristic.hpp"

// A state is expanded in turn number 8 * depth + 7 * estimate. One move adds 8 and takes away at most 7, so
// every successor belongs to a later turn: this is Dijkstra's algorithm, and a state first comes up at its
// true depth. All states with a winning move have the estimate 1, so the first of them is the shallowest.
namespace levelsmith::schedule {

using Turn = std::int64_t;

inline constexpr int turns_per_move = 8;
inline constexpr int turns_per_estimate = 7;
/// A successor's turn is less than this far ahead.
inline constexpr int horizon = 256;
static_assert(turns_per_move + turns_per_estimate * Heuristic::most < horizon);

constexpr Turn turn_of(int depth, int estimate) {
  return Turn{turns_per_move} * depth + turns_per_estimate * estimate;
}

/// The fewest moves that a solution can have, once the turns before this one have found none.
constexpr int lower_bound_at(Turn turn) {
  return static_cast<int>(turn / turns_per_move) + 1;
}

inline constexpr int lane_bits = 4;
/// A turn's states are split into this many lanes, which are worked on in parallel.
inline constexpr std::size_t lane_count = std::size_t{1} << lane_bits;

/// Keys that differ only in their lowest bits stay together, which keeps their deltas short.
template <int KeyWords>
constexpr std::size_t lane_of(const Bits<KeyWords>& key) {
  return key.lowered(14).hash() >> (word_bits - lane_bits);
}

/// A state's estimate fixes its turn modulo 8, so a turn need only be checked against an eighth of the
/// states.
inline constexpr std::size_t shard_count = turns_per_move * lane_count;
constexpr std::size_t shard_of(Turn turn, std::size_t lane) {
  return static_cast<std::size_t>(turn) % turns_per_move * lane_count + lane;
}

/// Where a lane's states wait for their turn.
inline constexpr std::size_t tray_count = horizon * lane_count;
constexpr std::size_t tray_of(Turn turn, std::size_t lane) {
  return static_cast<std::size_t>(turn) % horizon * lane_count + lane;
}

template <int KeyWords>
void estimate(const Heuristic* heuristic, std::span<const Bits<KeyWords>> keys, std::uint8_t* estimates) {
  if (heuristic == nullptr) {
    std::fill_n(estimates, keys.size(), 1);
  } else if (!keys.empty()) {
    heuristic->estimate(keys.front().words.data(), KeyWords, {estimates, keys.size()});
  }
}

}  // namespace levelsmith::schedule
