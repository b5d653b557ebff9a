#pragma once

#include <array>

#include "engine/core/bits.hpp"
#include "engine/core/board.hpp"
#include "engine/core/tile_chunk.hpp"
#include "games/snakebird/rules/size_class.hpp"

namespace levelsmith::snakebird {

/// The parts of a board that never change, as bitboards.
template <SizeClass Class>
struct Terrain {
  using Cells = Bits<Class.board_words>;

  explicit Terrain(const Board& board) : size(board.size), offsets{-size.cols, 1, size.cols, -1} {
    Cells passable;
    for (int word = 0; word * word_bits < size.area(); ++word) {
      const TileChunk chunk(board.tiles, word * word_bits);
      solid.words[word] = chunk.matching(ground);
      spikes.words[word] = chunk.matching(spike);
      exits.words[word] = chunk.matching(exit);
      portals.words[word] = Class.bare ? 0 : chunk.matching(portal);
      waters.words[word] = Class.bare ? 0 : chunk.matching(water);
      passable.words[word] = chunk.matching(air);
    }
    passable |= exits | portals | waters;
    has_water = waters.any();
    const Cells inside = passable | solid | spikes;
    bottom_row = inside & ~above(inside);

    Cells left_edge;
    for (int row = 0; row < size.rows; ++row) left_edge.flip(row * size.cols);
    const auto leading_into = [&](const Cells& targets) {
      return std::array{below(targets), (targets & ~left_edge).lowered(1), above(targets),
                        targets.raised(1) & ~left_edge};
    };
    leads_on = leading_into(passable | spikes);
    if constexpr (!Class.bare) {
      stops_pushes = leading_into(passable);
      for (Cells& cells : stops_pushes) cells = ~cells;
      spike_tops = above(spikes);
      portals.for_each([&](int cell) { portal_cells[portal_count++ & 1] = cell; });
    }
  }

  [[nodiscard]] Cells above(const Cells& cells) const {
    return Class.takes_word_wide_rows() ? cells.shifted(-size.cols) : cells.lowered(size.cols);
  }
  [[nodiscard]] Cells below(const Cells& cells) const {
    return Class.takes_word_wide_rows() ? cells.shifted(size.cols) : cells.raised(size.cols);
  }
  [[nodiscard]] int offset(Direction direction) const { return offsets[index_of(direction)]; }

  Size size;
  std::array<int, 4> offsets;
  Cells solid;
  Cells spikes;
  Cells exits;
  Cells portals;
  Cells waters;
  bool has_water = false;
  Cells bottom_row;
  Cells spike_tops;
  /// By direction, the cells whose neighbour is on the board and not ground.
  std::array<Cells, 4> leads_on{};
  /// By direction, the cells whose neighbour is the edge, ground or a spike.
  std::array<Cells, 4> stops_pushes{};
  std::array<int, 2> portal_cells{};
  int portal_count = 0;
};

}  // namespace levelsmith::snakebird
