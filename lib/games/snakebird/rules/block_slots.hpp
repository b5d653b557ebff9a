#pragma once

#include <algorithm>
#include <array>

#include "games/snakebird/rules/key_layout.hpp"

namespace levelsmith::snakebird {

/// One block's place in a key. Blocks of one shape have neighbouring slots, and are sorted among them.
struct BlockSlot {
  /// Its index in the board's pieces.
  int thing = 0;
  /// The first slot of the blocks of this shape.
  int group_start = 0;
};

inline bool have_same_shape(const Piece& a, const Piece& b) {
  return std::ranges::equal(a.cells, b.cells, [&](Cell cell, Cell other) {
    return cell.row - other.row == a.cells[0].row - b.cells[0].row &&
           cell.col - other.col == a.cells[0].col - b.cells[0].col;
  });
}

template <int Capacity>
std::array<BlockSlot, Capacity> block_slots_of(const Board& board, const KeyLayout& layout) {
  std::array<BlockSlot, Capacity> slots{};
  std::array<bool, Capacity> grouped{};
  const int blocks = std::min(layout.blocks, Capacity);
  int placed = 0;
  for (int leader = 0; leader < blocks; ++leader) {
    const int group_start = placed;
    for (int block = leader; block < blocks; ++block) {
      const int thing = layout.birds + block;
      if (grouped[block] || !have_same_shape(board.pieces[layout.birds + leader], board.pieces[thing]))
        continue;
      grouped[block] = true;
      slots[placed++] = {thing, group_start};
    }
  }
  return slots;
}

/// An insertion sort, largest first, by minimum and maximum: branches on the values would be mispredicted.
template <class Values>
void insert_sorted(Values& values, int first, int last, typename Values::value_type value) {
  for (int i = first; i < last; ++i) {
    const auto held = values[i];
    values[i] = held > value ? held : value;
    value = held > value ? value : held;
  }
  values[last] = value;
}

}  // namespace levelsmith::snakebird
