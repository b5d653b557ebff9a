#pragma once

#include <array>
#include <boost/container/static_vector.hpp>

#include "games/snakebird/block_slots.hpp"
#include "games/snakebird/express/stage.hpp"

namespace levelsmith::snakebird {

/// What the fast path knows of a level. Things are numbered by their slots in the key.
struct Scene {
  Scene(const Board& board, const Census& counts)
      : census(counts),
        map(board),
        slots(block_slots_of<Stage::most_things>(board, census)),
        cell_offsets{-board.size.cols, 1, board.size.cols, -1} {
    const auto place_of = [&](Cell cell) { return map.places[board.size.index(cell)]; };
    for (int slot = 0; slot < census.blocks; ++slot) {
      has_twin_blocks = has_twin_blocks || slots[slot].group_start != slot;
      const auto& cells = board.pieces[slots[slot].thing].cells;
      for (const Cell cell : cells) shapes[slot].push_back(place_of(cell) - place_of(cells.front()));
    }
    for (int i = 0; i < census.fruit; ++i) {
      fruit_places.push_back(place_of(board.pieces[census.birds + census.blocks + i].cells.front()));
    }
  }

  Census census;
  ColumnMap map;
  std::array<BlockSlot, Stage::most_things> slots;
  /// By direction, in the cell numbers that keys use.
  std::array<int, 4> cell_offsets;
  /// By block, each cell's offset from the first.
  std::array<boost::container::static_vector<int, Stage::most_cells>, Stage::most_things> shapes;
  boost::container::small_vector<int, 8> fruit_places;
  bool has_twin_blocks = false;
};

}  // namespace levelsmith::snakebird
