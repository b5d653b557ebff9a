#pragma once

#include <optional>

#include "engine/core/buffer.hpp"
#include "games/sokoban/solver/maze.hpp"

namespace levelsmith::sokoban_solver {

/// Moves one of some boxes that are in order, and keeps them so.
inline void move_box(Squares& boxes, Square from, Square to) {
  boxes.erase(std::ranges::lower_bound(boxes, from));
  boxes.insert(std::ranges::lower_bound(boxes, to), to);
}

/// Numbers positions in the order in which they are added. A position is its boxes, in order, and a square
/// for the player.
class PositionTable {
 public:
  explicit PositionTable(int box_count) : width_(box_count + 1) { slots_.assign(64, none); }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(squares_.size() / width_); }
  [[nodiscard]] Square player(std::uint32_t position) const { return squares_[position * width_]; }
  [[nodiscard]] std::span<const Square> boxes(std::uint32_t position) const {
    return {&squares_[position * width_] + 1, width_ - 1};
  }
  /// With room for the slots to double.
  [[nodiscard]] std::uint64_t memory_bytes() const {
    return squares_.size() * sizeof(Square) + 2 * slots_.size() * sizeof(std::uint32_t);
  }

  [[nodiscard]] std::optional<std::uint32_t> find(std::span<const Square> boxes, Square player) const {
    const std::uint32_t position = slots_[slot_of(boxes, player)];
    return position == none ? std::nullopt : std::optional(position);
  }

  /// The position must be new.
  std::uint32_t add(std::span<const Square> new_boxes, Square new_player) {
    if (2 * std::size_t{size()} >= slots_.size()) {
      slots_.assign(2 * slots_.size(), none);
      for (std::uint32_t old = 0; old < size(); ++old) slots_[slot_of(boxes(old), player(old))] = old;
    }
    slots_[slot_of(new_boxes, new_player)] = size();
    squares_.push_back(new_player);
    squares_.append(new_boxes);
    return size() - 1;
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  [[nodiscard]] std::size_t slot_of(std::span<const Square> wanted, Square wanted_player) const {
    std::uint64_t hash = hash_of(-wanted_player);
    for (const Square square : wanted) hash += hash_of(square);
    for (std::size_t slot = hash >> 20;; ++slot) {
      slot &= slots_.size() - 1;
      const std::uint32_t position = slots_[slot];
      if (position == none ||
          (player(position) == wanted_player && std::ranges::equal(boxes(position), wanted)))
        return slot;
    }
  }

  std::size_t width_;
  Buffer<Square> squares_;
  Buffer<std::uint32_t> slots_;
};

}  // namespace levelsmith::sokoban_solver
