#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/core/grid.hpp"

namespace levelsmith {

/// An actor is a line of cells that the player moves, an object a rigid set of cells, and an item one cell
/// that is like any other of its type. Level ids rest on the numbers.
enum class PieceKind : std::uint8_t { actor, object, item };

/// Something that lies over the tiles.
struct Piece {
  PieceKind kind = PieceKind::actor;
  /// Unique within its kind; always 0 for an item.
  int id = 0;
  /// An actor's run from its front; an object's are sorted.
  boost::container::small_vector<Cell, 6> cells;
  /// Which of the game's types of that kind it is.
  int type = 0;

  friend bool operator==(const Piece&, const Piece&) = default;
};

inline Piece item_at(Cell cell, int type) {
  return {PieceKind::item, 0, {cell}, type};
}

/// A position in any game: a tile for each cell, and any number of pieces on top. A game declares what they
/// mean.
struct Board {
  Size size;
  /// Row by row from the top.
  std::string tiles;
  /// In the order of `sort_pieces`.
  std::vector<Piece> pieces;

  [[nodiscard]] char at(Cell cell) const { return tiles[size.index(cell)]; }
  char& at(Cell cell) { return tiles[size.index(cell)]; }

  [[nodiscard]] int count(PieceKind kind) const;
  /// The first that covers the cell; null when none does.
  [[nodiscard]] const Piece* piece_at(Cell cell) const;
  [[nodiscard]] std::vector<Cell> cells_of(char tile) const;

  /// By kind, id, cell and type, so that equal positions compare equal.
  void sort_pieces();

  friend bool operator==(const Board&, const Board&) = default;
};

}  // namespace levelsmith
