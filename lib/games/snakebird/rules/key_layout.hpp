#pragma once

#include <algorithm>
#include <bit>

#include "engine/core/board.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

/// What a board holds, and so how wide the fields of its keys must be.
///
/// From the low end a key has each bird (its trail, then its head), each block, and a bit for each fruit.
/// What changes most often lies lowest, so that sorted keys share long prefixes.
struct KeyLayout {
  KeyLayout(const Board& board, bool classic_rules) : size(board.size), classic(classic_rules) {
    int longest = 0;
    for (const Piece& piece : board.pieces) {
      if (piece.kind == bird_piece) longest = std::max(longest, static_cast<int>(piece.cells.size()));
      birds += piece.kind == bird_piece ? 1 : 0;
      blocks += piece.kind == block_piece ? 1 : 0;
      fruit += piece.kind == fruit_piece ? 1 : 0;
    }
    trail_bits = 2 * (longest + fruit) - 1;
    head_bits = static_cast<int>(std::bit_width(static_cast<unsigned>(size.area() - 1)));
    block_bits = static_cast<int>(std::bit_width(static_cast<unsigned>(size.area())));
    bird_bits = trail_bits + head_bits;
    blocks_offset = birds * bird_bits;
    fruit_offset = blocks_offset + blocks * block_bits;
  }

  [[nodiscard]] int key_bits() const { return fruit_offset + fruit; }

  Size size;
  bool classic;
  int birds = 0;
  int blocks = 0;
  int fruit = 0;

  int trail_bits = 0;
  int head_bits = 0;
  int bird_bits = 0;
  int block_bits = 0;
  int blocks_offset = 0;
  int fruit_offset = 0;
};

}  // namespace levelsmith::snakebird
