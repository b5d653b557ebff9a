#pragma once

#include <array>
#include <boost/container/static_vector.hpp>

#include "games/snakebird/fast_path/piece_map.hpp"
#include "games/snakebird/rules/block_slots.hpp"

namespace levelsmith::snakebird {

/// What the fast path knows of a level. Things are numbered by their slots in the key.
struct LevelTables {
  LevelTables(const Board& board, const KeyLayout& counts)
      : layout(counts),
        map(board),
        slots(block_slots_of<PieceMap::most_things>(board, layout)),
        cell_offsets{-board.size.cols, 1, board.size.cols, -1} {
    const auto place_of = [&](Cell cell) { return map.places[board.size.index(cell)]; };
    for (int slot = 0; slot < layout.blocks; ++slot) {
      has_twin_blocks = has_twin_blocks || slots[slot].group_start != slot;
      const auto& cells = board.pieces[slots[slot].thing].cells;
      for (const Cell cell : cells) shapes[slot].push_back(place_of(cell) - place_of(cells.front()));
    }
    for (int i = 0; i < layout.fruit; ++i) {
      fruit_places.push_back(place_of(board.pieces[layout.birds + layout.blocks + i].cells.front()));
    }
  }

  KeyLayout layout;
  ColumnMap map;
  std::array<BlockSlot, PieceMap::most_things> slots;
  /// By direction, in the cell numbers that keys use.
  std::array<int, 4> cell_offsets;
  /// By block, each cell's offset from the first.
  std::array<boost::container::static_vector<int, PieceMap::most_cells>, PieceMap::most_things> shapes;
  boost::container::small_vector<int, 8> fruit_places;
  bool has_twin_blocks = false;
};

}  // namespace levelsmith::snakebird
