#include <algorithm>
#include <tuple>

#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {
namespace {

Board mirrored_board(Board board) {
  const int cols = board.size.cols;
  for (auto row = board.tiles.begin(); row != board.tiles.end(); row += cols) std::reverse(row, row + cols);
  for (Piece& piece : board.pieces) {
    for (Cell& cell : piece.cells) cell.col = cols - 1 - cell.col;
  }
  board.sort_pieces();
  return board;
}

bool piece_precedes(const Piece& a, const Piece& b) {
  return std::tie(a.kind, a.cells) < std::tie(b.kind, b.cells);
}

/// Colours and block numbers mean nothing, so they follow from where the pieces lie.
Board renumbered_board(Board board) {
  std::ranges::sort(board.pieces, piece_precedes);
  int birds = 0;
  int blocks = 0;
  for (Piece& piece : board.pieces) {
    if (piece.kind == bird_piece) piece.id = birds++;
    if (piece.kind == block_piece) piece.id = blocks++;
  }
  return board;
}

}  // namespace

Board Snakebird::canonical(const Board& board) const {
  Board plain = renumbered_board(board);
  Board mirror = renumbered_board(mirrored_board(board));
  const bool mirror_first = mirror.tiles != plain.tiles ? mirror.tiles < plain.tiles
                                                        : std::ranges::lexicographical_compare(
                                                              mirror.pieces, plain.pieces, piece_precedes);
  return mirror_first ? std::move(mirror) : std::move(plain);
}

}  // namespace levelsmith::snakebird
