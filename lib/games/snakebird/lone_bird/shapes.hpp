#pragma once

#include <array>
#include <cstdint>

#include "engine/core/board.hpp"

namespace levelsmith::snakebird {

/// Every way that a short bird can lie, numbered from the shortest on. Shape 0 is a head alone.
struct Shapes {
  static constexpr int most_cells = 8;
  /// Enough for a shape's number.
  static constexpr int bits = 12;
  static constexpr std::size_t capacity = std::size_t{1} << bits;

  static const Shapes& all();

  /// The shape of a bird of at most `most_cells`.
  [[nodiscard]] unsigned number_of(const Piece& bird) const;

  /// By shape: the shape of what is behind the head, and the way from there to the head.
  std::array<std::uint16_t, capacity> rest{};
  std::array<std::uint8_t, capacity> facing{};
  /// By shape, a bit for each direction in which the body leaves the head free.
  std::array<std::uint8_t, capacity> free_ways{};
  /// By 4 * shape + direction, the shape after a move that eats, and after one that does not.
  std::array<std::array<std::uint16_t, 2>, 4 * capacity> after{};
  /// By a number of cells, how many shapes have no more.
  std::array<std::size_t, most_cells + 1> count_up_to{};
};

}  // namespace levelsmith::snakebird
