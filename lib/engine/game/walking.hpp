#pragma once

#include <array>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/core/board.hpp"

namespace levelsmith {

/// Counts steps across a board's tiles, with nothing in the way but those that block.
class Walking {
 public:
  /// Up to this many cells, nothing is allocated.
  static constexpr std::size_t small_area = 128;

  Walking(const Board& board, std::string_view blocking_tiles);

  /// Makes it one step from either cell to the other.
  void join(int cell, int other) { joined_ = {cell, other}; }

  /// In place of a number of steps, and more than any.
  [[nodiscard]] std::uint32_t unreachable() const { return static_cast<std::uint32_t>(ways_.size()); }

  /// Writes, for each cell, the steps to the nearest of the targets.
  void measure(std::span<const int> targets, std::uint32_t* steps);

 private:
  int cols_;
  std::array<int, 2> joined_{-1, -1};
  /// For each cell, a bit for each direction in which a step can be taken.
  boost::container::small_vector<std::uint8_t, small_area> ways_;
  boost::container::small_vector<int, small_area + 1> queue_;
};

/// Marks, by cell index, what steps over `passable` tiles lead to from a cell.
void flood(const Board& board, Cell from, std::string_view passable, std::vector<bool>& reached);

/// The groups of touching cells that hold any of the tiles.
std::vector<std::vector<Cell>> regions_of(const Board& board, std::string_view tiles);

}  // namespace levelsmith
