#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/snakebird/rules/block_slots.hpp"

namespace levelsmith::snakebird {

/// The first tile that a falling cell meets: four times the rows down to it, plus what it does. So the least
/// over a thing's cells is what happens to the thing first. At 0 rows it is the tile that the cell is in.
namespace fall {

inline constexpr int stops = 0;
inline constexpr int kills = 1;
/// An open exit or a portal, which the full rules must see to.
inline constexpr int event = 2;
inline constexpr int per_row = 4;
inline constexpr int most_rows = UINT8_MAX / per_row;
inline constexpr int nothing = per_row * most_rows;

/// A cell's falls are the bytes of a word: after a shift in each direction, and then unshifted.
inline constexpr int unshifted = 4;
inline constexpr int count = 5;

}  // namespace fall

/// What the fast path knows of a level. Things are numbered by their slots in the key.
struct LevelTables {
  static constexpr int most_birds = 4;
  /// With the fruit as one. Each has a bit of a lane.
  static constexpr int most_things = 16;
  static constexpr int most_blocks = most_things - 2;
  static constexpr int most_bird_cells = 24;
  static constexpr int most_cells = 128;

  /// What falls: a cell of a bird, or a whole block, by its slot and its first cell.
  enum Part : std::uint8_t { body, head_with_open_exits, first_block };

  LevelTables(const Board& board, const KeyLayout& counts);

  /// Where a part's cells begin in `falls`.
  [[nodiscard]] int first_of(int part) const { return part * (layout.size.area() + 1); }

  KeyLayout layout;
  std::array<BlockSlot, most_blocks> slots;
  /// By block, each cell's offset from the first.
  std::array<decltype(Piece::cells), most_blocks> shapes;
  decltype(Piece::cells) fruit;
  /// By part and cell. A last cell, which meets nothing, stands for what is not there.
  std::vector<std::uint64_t> falls;
};

}  // namespace levelsmith::snakebird
