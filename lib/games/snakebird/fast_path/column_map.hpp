#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "engine/core/bits.hpp"
#include "engine/core/board.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

/// What lies in a cell and in the fifteen under it: bit `k` of a field is for the cell `k` rows down. The
/// union of a thing's cells' tiles_below_of tells all that it would meet in a fall.
struct ColumnTiles {
  static constexpr int depth = 16;
  static constexpr std::uint64_t spike_here = 1;
  /// Ground or the edge in the cell itself; lower down, only the bottom edge or water.
  static constexpr std::uint64_t wall_here = std::uint64_t{1} << depth;
  static constexpr std::uint64_t exit_here = std::uint64_t{1} << (2 * depth);
  static constexpr std::uint64_t portal_here = std::uint64_t{1} << (3 * depth);
  static constexpr std::uint64_t anything_here = spike_here | wall_here | exit_here | portal_here;

  /// By drop, the bits of the rows that a fall covers.
  static constexpr auto within = [] {
    std::array<std::uint64_t, depth + 1> masks{};
    for (int drop = 0; drop <= depth; ++drop)
      masks[drop] = anything_here * low_bits(std::min(drop + 1, depth));
    return masks;
  }();
};

/// The terrain, column by column and framed by a cell of edge, so that what is under a cell follows it in
/// memory. An index into it is a "place".
struct ColumnMap {
  explicit ColumnMap(const Board& board)
      : height(board.size.rows + 2),
        offsets{-1, height, 1, -height},
        tiles_below_of(static_cast<std::size_t>(height) * (board.size.cols + 2), ColumnTiles::wall_here),
        is_ground(tiles_below_of.size()),
        places(board.size.area()),
        open_ways(places.size()) {
    for (int col = 0; col < board.size.cols; ++col) {
      std::uint64_t tiles_below = ColumnTiles::wall_here;
      for (int row = board.size.rows - 1; row >= 0; --row) {
        const char tile = board.at({row, col});
        const int place = (col + 1) * height + row + 1;
        tiles_below = ((tiles_below << 1) & ~ColumnTiles::anything_here) |
                      (tile == spike ? ColumnTiles::spike_here : 0) |
                      (tile == exit ? ColumnTiles::exit_here : 0) |
                      (tile == portal ? ColumnTiles::portal_here : 0);
        // To fall into water is to leave the board. Any other way into it is left to the rules, as a portal
        // is.
        tiles_below_of[place] = tiles_below | (tile == ground ? ColumnTiles::wall_here : 0) |
                                (tile == water ? ColumnTiles::portal_here : 0);
        if (tile == water) tiles_below |= ColumnTiles::wall_here;
        is_ground[place] = tile == ground ? 1 : 0;
        places[board.size.index({row, col})] = static_cast<std::uint16_t>(place);
      }
    }
    for (int cell = 0; cell < board.size.area(); ++cell) {
      for (int way = 0; way < 4; ++way) {
        if ((tiles_below_of[places[cell] + offsets[way]] & ColumnTiles::wall_here) == 0)
          open_ways[cell] |= 1U << way;
      }
    }
  }

  static constexpr int most_places = (max_side + 2) * (max_side + 2);

  int height;
  /// By direction.
  std::array<int, 4> offsets;
  std::vector<std::uint64_t> tiles_below_of;
  std::vector<std::uint8_t> is_ground;
  /// By cell.
  std::vector<std::uint16_t> places;
  /// By cell, a bit for each direction in which there is no wall.
  std::vector<unsigned> open_ways;
};

}  // namespace levelsmith::snakebird
