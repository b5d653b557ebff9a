#include "games/snakebird/fast_path/level_tables.hpp"

#include <algorithm>

#include "engine/core/bits.hpp"

namespace levelsmith::snakebird {
namespace {

/// What a tile does to a part that falls into it.
int effect_of(char tile, LevelTables::Part part) {
  if (tile == ground) return fall::stops;
  if (tile == spike) return part == LevelTables::first_block ? fall::stops : fall::kills;
  if (tile == water) return fall::kills;
  const bool leads_away = tile == portal || (tile == exit && part == LevelTables::head_with_open_exits);
  return leads_away ? fall::event : fall::nothing;
}

/// By cell, for one cell of the part.
void fill_falls(const Board& board, LevelTables::Part part, std::uint64_t* falls) {
  const Size size = board.size;
  constexpr int byte = 8;
  for (int col = 0; col < size.cols; ++col) {
    int below = fall::per_row + fall::kills;
    for (int row = size.rows - 1; row >= 0; --row) {
      const char tile = board.at({row, col});
      const int effect = effect_of(tile, part);
      // Water refuses no push, as a spike does.
      const auto entered = static_cast<std::uint64_t>(tile == water ? fall::event : std::min(effect, below));
      for (const Direction way : all_directions) {
        const Cell from = neighbour({row, col}, opposite(way));
        if (size.contains(from)) falls[size.index(from)] |= entered << (byte * index_of(way));
      }
      // Only a start can have a thing in water or a head on an open exit. To stay on a portal does nothing.
      const std::uint64_t staying = tile == water || tile == exit ? entered : below;
      falls[size.index({row, col})] |= staying << (byte * fall::unshifted);
      below = fall::per_row + std::min(effect, below);
    }
  }
  for (int i = 0; i <= fall::unshifted; ++i) falls[size.area()] |= std::uint64_t{fall::nothing} << (byte * i);
}

std::uint64_t least_bytes(std::uint64_t a, std::uint64_t b) {
  using Bytes [[gnu::vector_size(sizeof a)]] = std::uint8_t;
  return std::bit_cast<std::uint64_t>(
      std::bit_cast<Bytes>(a) < std::bit_cast<Bytes>(b) ? std::bit_cast<Bytes>(a) : std::bit_cast<Bytes>(b));
}

}  // namespace

LevelTables::LevelTables(const Board& board, const KeyLayout& counts)
    : layout(counts),
      slots(block_slots_of<most_blocks>(board, layout)),
      falls(first_of(first_block + layout.blocks)) {
  for (int slot = 0; slot < layout.blocks; ++slot) {
    const auto& cells = board.pieces[slots[slot].thing].cells;
    std::uint64_t* const by_first_cell = &falls[first_of(first_block + slot)];
    fill_falls(board, first_block, by_first_cell);
    for (const Cell cell : cells) shapes[slot].push_back({cell.row - cells[0].row, cell.col - cells[0].col});
    // A block's other cells come after its first, so theirs are still the falls of one cell.
    for (int first = 0; first + board.size.index(shapes[slot].back()) < board.size.area(); ++first) {
      for (const Cell offset : shapes[slot])
        by_first_cell[first] =
            least_bytes(by_first_cell[first], by_first_cell[first + board.size.index(offset)]);
    }
  }
  for (int i = 0; i < layout.fruit; ++i)
    fruit.push_back(board.pieces[layout.birds + layout.blocks + i].cells.front());
  for (const Part part : {body, head_with_open_exits}) fill_falls(board, part, &falls[first_of(part)]);
}

}  // namespace levelsmith::snakebird
