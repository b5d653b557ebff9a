#include "engine/core/board.hpp"

#include <algorithm>
#include <tuple>

namespace levelsmith {

int Board::count(PieceKind kind) const {
  return static_cast<int>(std::ranges::count(pieces, kind, &Piece::kind));
}

const Piece* Board::piece_at(Cell cell) const {
  for (const Piece& piece : pieces) {
    if (std::ranges::find(piece.cells, cell) != piece.cells.end()) return &piece;
  }
  return nullptr;
}

std::vector<Cell> Board::cells_of(char tile) const {
  std::vector<Cell> cells;
  for (auto at = tiles.find(tile); at != std::string::npos; at = tiles.find(tile, at + 1)) {
    cells.push_back(size.cell(static_cast<int>(at)));
  }
  return cells;
}

void Board::sort_pieces() {
  for (Piece& piece : pieces) {
    if (piece.kind == PieceKind::object) std::ranges::sort(piece.cells);
  }
  std::ranges::sort(pieces, [](const Piece& a, const Piece& b) {
    return std::tie(a.kind, a.id, a.cells.front(), a.type) < std::tie(b.kind, b.id, b.cells.front(), b.type);
  });
}

}  // namespace levelsmith
