#include "engine/drawing/cell_shapes.hpp"

#include <cstdint>
#include <vector>

namespace levelsmith {

namespace {

Point unit_step(Direction direction) {
  return corner_of(neighbour({}, direction));
}

/// Walks the edges of covered cells clockwise, keeping the cells on its right.
class OutlineTracer {
 public:
  OutlineTracer(Size size, const std::function<bool(Cell)>& covers, OutlineStyle style)
      : padded_{size.rows + 2, size.cols + 2}, covers_(covers), style_(style), walked_tops_(padded_.area()) {}

  Path trace() {
    for (int index = 0; index < padded_.area(); ++index) {
      const Cell cell = padded_.cell(index);
      if (walked_tops_[index] == 0 && covered(cell) && !covered(neighbour(cell, Direction::up))) walk(cell);
    }
    return std::move(path_);
  }

 private:
  [[nodiscard]] bool covered(Cell cell) const {
    return padded_.contains(cell) && covers_({cell.row - 1, cell.col - 1});
  }

  void walk(Cell start) {
    Cell cell = start;
    Direction heading = Direction::right;
    started_ = false;
    for (bool closed = false; !closed; closed = cell == start && heading == Direction::right) {
      if (heading == Direction::right) walked_tops_[padded_.index(cell)] = 1;
      const Direction outward = turned(heading, -1);
      const Cell ahead = neighbour(cell, heading);
      const Point corner = centre_of(cell) - Point{1, 1} + (unit_step(heading) + unit_step(outward)) * 0.5;
      if (!covered(ahead)) {
        add_corner(corner, heading, turned(heading, 1), style_.corner_radius);
        heading = turned(heading, 1);
      } else if (covered(neighbour(ahead, outward))) {
        add_corner(corner, heading, outward, style_.corner_radius / 2);
        cell = neighbour(ahead, outward);
        heading = outward;
      } else {
        cell = ahead;
      }
    }
    path_.close();
  }

  void add_corner(Point corner, Direction before, Direction after, double radius) {
    const Point tip = corner + (unit_step(turned(before, 1)) + unit_step(turned(after, 1))) * style_.inset;
    const Point from = tip - unit_step(before) * radius;
    started_ ? path_.line(from) : path_.move(from);
    started_ = true;
    if (radius > 0) path_.bend(tip, tip + unit_step(after) * radius);
  }

  Size padded_;
  const std::function<bool(Cell)>& covers_;
  OutlineStyle style_;
  std::vector<std::uint8_t> walked_tops_;
  Path path_;
  bool started_ = false;
};

}  // namespace

Path outline_of_cells(Size size, const std::function<bool(Cell)>& covers, OutlineStyle style) {
  return OutlineTracer(size, covers, style).trace();
}

Path grid_lines(Size size) {
  Path path;
  for (int row = 1; row < size.rows; ++row) path.move(corner_of({row, 0})).line(corner_of({row, size.cols}));
  for (int col = 1; col < size.cols; ++col) path.move(corner_of({0, col})).line(corner_of({size.rows, col}));
  return path;
}

}  // namespace levelsmith
