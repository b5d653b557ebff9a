#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/core/grid.hpp"

namespace levelsmith {

/// What moves, what is only moved, and what is collected. A game names its own; level ids rest on the
/// numbers.
enum class PieceKind : std::uint8_t { actor, object, item };

/// Something that lies over the tiles.
struct Piece {
  PieceKind kind = PieceKind::actor;
  /// Unique within its kind; always 0 for an item.
  int id = 0;
  /// An actor's run from its front; an object's are sorted.
  boost::container::small_vector<Cell, 6> cells;

  friend bool operator==(const Piece&, const Piece&) = default;
};

/// A position in any game: one character a cell, which the game gives a meaning, and the pieces on top.
struct Board {
  Size size;
  /// Row by row from the top.
  std::string tiles;
  /// In the order of `sort_pieces`.
  std::vector<Piece> pieces;

  [[nodiscard]] char at(Cell cell) const { return tiles[size.index(cell)]; }
  char& at(Cell cell) { return tiles[size.index(cell)]; }

  [[nodiscard]] int count(PieceKind kind) const;
  /// Null when no piece covers the cell.
  [[nodiscard]] const Piece* piece_at(Cell cell) const;
  [[nodiscard]] std::vector<Cell> cells_of(char tile) const;

  /// By kind, id and cell, so that equal positions compare equal.
  void sort_pieces();

  friend bool operator==(const Board&, const Board&) = default;
};

}  // namespace levelsmith
