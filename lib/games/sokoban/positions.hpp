#pragma once

#include <cstdint>
#include <utility>

#include "engine/graph/state_table.hpp"
#include "games/sokoban/bitboards.hpp"

namespace levelsmith::sokoban {

/// Numbers positions, taking as one those that differ only by a walk. They are looked up by their boxes, so
/// the player's region is worked out only for a new one.
template <int Words>
class Positions {
 public:
  using Spots = Bits<Words>;

  static constexpr std::uint32_t none = ~0U;

  explicit Positions(const Bitboards<Words>& bitboards) : bitboards_(bitboards) { layouts_.clear(); }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(entries_.size()); }
  [[nodiscard]] const Spots& boxes(std::uint32_t position) const {
    return layouts_[entries_[position].layout];
  }
  [[nodiscard]] const Spots& region(std::uint32_t position) const { return entries_[position].region; }
  [[nodiscard]] std::uint64_t memory_bytes() const {
    return layouts_.size() * (StateTable<Words>::bytes_per_state + sizeof(std::uint32_t)) +
           size() * sizeof(Entry);
  }

  /// Positions are looked up many at a time, so that their cache misses overlap.
  void offer(const Spots& boxes, int player_spot) {
    offered_boxes_.push_back(boxes);
    offered_spots_.push_back(player_spot);
  }

  void offer_wins() {
    const Spots& goals = bitboards_.goals;
    (bitboards_.around(goals) & bitboards_.floors & ~goals).for_each([&](int spot) { offer(goals, spot); });
  }

  /// Offers all that is one push before a position.
  void offer_pulls(std::uint32_t position) {
    bitboards_.for_each_pull(region(position), boxes(position),
                             [&](const Spots& before, int spot) { offer(before, spot); });
  }

  /// Tells `found` the number of each offer in turn. One that is new is added, or else is `none`.
  template <class Found>
  void take_offers(bool adds, const Found& found) {
    const int* spots = offered_spots_.data();
    layouts_.insert({offered_boxes_.data(), offered_boxes_.size()}, [&](std::uint32_t layout) {
      const int spot = *spots++;
      if (layout == latest_.size()) latest_.push_back(none);
      std::uint32_t position = latest_[layout];
      while (position != none && !region(position).test(spot)) position = entries_[position].sibling;
      if (position == none && adds) {
        position = size();
        entries_.push_back({bitboards_.region(only<Words>(spot), layouts_[layout]), layout,
                            std::exchange(latest_[layout], position)});
      }
      found(position);
    });
    offered_boxes_.resize(0);
    offered_spots_.resize(0);
  }

 private:
  struct Entry {
    Spots region;
    std::uint32_t layout = 0;
    /// The position before it that has the same boxes.
    std::uint32_t sibling = 0;
  };

  const Bitboards<Words>& bitboards_;
  /// The sets of boxes, and for each the last position that has it.
  StateTable<Words> layouts_;
  Buffer<std::uint32_t> latest_;
  Buffer<Entry> entries_;
  Buffer<Spots> offered_boxes_;
  Buffer<int> offered_spots_;
};

}  // namespace levelsmith::sokoban
