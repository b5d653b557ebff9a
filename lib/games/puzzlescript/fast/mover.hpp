#pragma once

#include <array>
#include <bit>
#include <utility>

#include "games/puzzlescript/fast/planes.hpp"

namespace levelsmith::puzzlescript {

/// Carries out the movements that the rules have left.
class Mover {
 public:
  Mover(const Program& program, Planes& planes) : program_(program), planes_(planes) {}

  /// Cell by cell, again and again, until all that is left is blocked.
  void move(const MovingLayer& layer) {
    for (bool has_moved = true; std::exchange(has_moved, false);) {
      for (std::size_t word = 0; word < planes_.words(); ++word) {
        std::array<std::uint64_t, way_count> going{};
        for (const Way way : {up, down, left, right}) {
          going[way] =
              planes_.occupied(layer.ways[way], word) & program_.inner[way].word(static_cast<int>(word));
        }
        for (std::uint64_t cells = going[up] | going[down] | going[left] | going[right]; cells != 0;
             cells &= cells - 1) {
          const int bit = std::countr_zero(cells);
          unsigned ways = 0;
          for (const Way way : {up, down, left, right})
            ways |= static_cast<unsigned>((going[way] >> bit) & 1) << way;
          for (; ways != 0; ways &= ways - 1) {
            has_moved = step(layer, static_cast<int>(word * word_bits) + bit,
                             static_cast<Way>(std::countr_zero(ways))) ||
                        has_moved;
          }
        }
      }
    }
  }

  /// Bans, in each lane, the groups whose movements were blocked. True if a ban is new.
  bool ban_blocked_groups(std::array<Lanes, 1 << rigid_number_bits>& banned) const {
    Lanes fresh;
    for (std::size_t word = 0; word < planes_.words(); ++word) {
      std::uint64_t cells = 0;
      for (const MovingLayer& layer : program_.moving_layers) {
        for (int bit = 0; bit < rigid_number_bits && layer.marks >= 0; ++bit)
          cells |= planes_.occupied(layer.marks + bit, word);
      }
      for (; cells != 0; cells &= cells - 1)
        fresh |= ban_at(word * word_bits + std::countr_zero(cells), banned);
    }
    return fresh.any();
  }

  void stop(const MovingLayer& layer) {
    for (int bit = 0; bit < rigid_number_bits && layer.marks >= 0; ++bit) planes_.clear(layer.marks + bit);
    for (int way = up; way < way_count; ++way) planes_.clear(layer.ways[way]);
    planes_.drain_touched(movement_slot(layer.layer),
                          [&](std::size_t cell) { planes_.add(layer.ways[still], cell, ~Lanes{}); });
  }

 private:
  bool step(const MovingLayer& layer, int cell, Way way) {
    const int target = cell + strides_[way];
    const Lanes free = planes_.at(layer.ways[way], cell) & planes_.at(layer.empty, target);
    if (!free.any()) return false;
    planes_.take(layer.ways[way], cell, free);
    Lanes moved;
    for (const int plane : layer.movers) {
      if (!planes_.is_occupied(plane, cell)) continue;
      const Lanes taken = planes_.take(plane, cell, free);
      planes_.set(plane, target, planes_.at(plane, target) | taken);
      moved |= taken;
    }
    planes_.add(layer.empty, cell, free);
    planes_.take(layer.empty, target, moved);
    planes_.touch(object_slot(layer.layer), cell);
    planes_.touch(object_slot(layer.layer), target);
    return true;
  }

  /// Only the lowest layer with a blocked, marked movement counts.
  Lanes ban_at(std::size_t cell, std::array<Lanes, 1 << rigid_number_bits>& banned) const {
    Lanes fresh;
    Lanes open = ~Lanes{};
    for (const MovingLayer& layer : program_.moving_layers) {
      if (layer.marks < 0) continue;
      Lanes blocked;
      Lanes marked;
      for (const Way way : {up, down, left, right}) blocked |= planes_.at(layer.ways[way], cell);
      for (int bit = 0; bit < rigid_number_bits; ++bit) marked |= planes_.at(layer.marks + bit, cell);
      blocked &= marked & open;
      open &= ~blocked;
      for (int number = 1; number < std::ssize(banned) && blocked.any(); ++number) {
        Lanes lanes = blocked;
        for (int bit = 0; bit < rigid_number_bits; ++bit) {
          lanes &= ((number >> bit) & 1) != 0 ? planes_.at(layer.marks + bit, cell)
                                              : ~planes_.at(layer.marks + bit, cell);
        }
        fresh |= lanes & ~banned[number];
        banned[number] |= lanes;
        blocked ^= lanes;
      }
    }
    return fresh;
  }

  const Program& program_;
  Planes& planes_;
  std::array<int, way_count> strides_{0, -1, 1, -program_.start.height, program_.start.height, 0};
};

}  // namespace levelsmith::puzzlescript
