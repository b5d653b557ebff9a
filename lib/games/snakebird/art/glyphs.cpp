#include <array>

#include "engine/game/notation.hpp"
#include "games/snakebird/art/art.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird::art {

namespace {

constexpr std::uint8_t terminal_sky = 153;

TextCell terrain_glyph(const Board& board, Cell cell) {
  switch (board.at(cell)) {
    case ground:
      if (cell.row > 0 && board.at(neighbour(cell, Direction::up)) != ground) return {"▀▀", 70, 94};
      return {"  ", 94, 94};
    case spike:
      return {"▲▲", 238, terminal_sky};
    case exit:
      return {"><", 231, static_cast<std::uint8_t>(board.count(fruit_piece) == 0 ? 201 : 133)};
    case water:
      return {"~~", 195, 32};
    case portal:
      return {"()", 123, 55};
    default:
      return {"· ", 110, terminal_sky};
  }
}

/// `written` is the cell's character in a level file: a head's letter, a body's arrow or a block's digit.
TextCell piece_glyph(const Piece& piece, Cell cell, char written) {
  constexpr std::array<std::uint8_t, 4> heads{160, 28, 26, 178};
  constexpr std::array<std::uint8_t, 4> bodies{203, 41, 33, 220};
  constexpr std::array<std::uint8_t, 4> blocks{223, 183, 158, 218};
  const int paint = piece.id % 4;
  if (piece.kind == fruit_piece) return {"● ", 160, terminal_sky};
  if (piece.kind == block_piece) return {{written, ' '}, 238, blocks[paint]};
  if (cell == piece.cells.front()) return {{written, ':'}, 231, heads[paint]};
  return {{written, ' '}, 235, bodies[paint]};
}

}  // namespace

std::vector<TextCell> glyphs(const Board& board) {
  const BoardText text = snakebird::game(true).notation().write(board);
  std::vector<TextCell> result;
  result.reserve(board.tiles.size());
  for (int index = 0; index < board.size.area(); ++index)
    result.push_back(terrain_glyph(board, board.size.cell(index)));
  for (const Piece& piece : board.pieces) {
    for (const Cell cell : piece.cells) {
      const int index = board.size.index(cell);
      result[index] = piece_glyph(piece, cell, text.cells[index]);
    }
  }
  return result;
}

}  // namespace levelsmith::snakebird::art
