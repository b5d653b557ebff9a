#pragma once

#include <functional>

#include "engine/core/grid.hpp"
#include "engine/drawing/path.hpp"

namespace levelsmith {

// In drawings a cell is one unit square, and the board's top left corner is the origin.

constexpr Point corner_of(Cell cell) {
  return {static_cast<double>(cell.col), static_cast<double>(cell.row)};
}

constexpr Point centre_of(Cell cell) {
  return corner_of(cell) + Point{0.5, 0.5};
}

constexpr Rect area_of(Size size) {
  return {0, 0, static_cast<double>(size.cols), static_cast<double>(size.rows)};
}

/// The angle that turns a drawing which faces right to face this way.
constexpr double turns_of(Direction direction) {
  return (index_of(direction) - 1) * 0.25;
}

struct OutlineStyle {
  double corner_radius = 0;
  /// How far the outline keeps inside its cells.
  double inset = 0;
};

/// The outline of the cells that `covers` accepts, holes included. It is also asked about the ring of cells
/// round the board, so that a shape can run off the edge.
Path outline_of_cells(Size size, const std::function<bool(Cell)>& covers, OutlineStyle style);

/// The lines between a board's cells.
Path grid_lines(Size size);

}  // namespace levelsmith
