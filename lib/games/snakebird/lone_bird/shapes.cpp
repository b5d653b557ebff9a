#include "games/snakebird/lone_bird/shapes.hpp"

namespace levelsmith::snakebird {
namespace {

bool bites_itself(const Shapes& shapes, std::size_t shape, Direction way) {
  const Cell target = neighbour({0, 0}, way);
  for (Cell cell{0, 0}; shape != 0; shape = shapes.rest[shape]) {
    cell = neighbour(cell, opposite(all_directions[shapes.facing[shape]]));
    if (cell == target) return true;
  }
  return false;
}

Shapes list_shapes() {
  Shapes shapes;
  auto& after = shapes.after;
  std::uint16_t count = 1;
  for (int cells = 1; cells <= Shapes::most_cells; ++cells) {
    shapes.count_up_to[cells] = count;
    for (std::size_t shape = shapes.count_up_to[cells - 1]; shape < shapes.count_up_to[cells]; ++shape) {
      const std::size_t without_tail = after[std::size_t{4} * shapes.rest[shape] + shapes.facing[shape]][1];
      for (std::uint8_t way = 0; way < 4; ++way) {
        if (bites_itself(shapes, shape, all_directions[way])) continue;
        shapes.free_ways[shape] |= static_cast<std::uint8_t>(1U << way);
        after[4 * shape + way][1] = shape == 0 ? 0 : after[4 * without_tail + way][0];
        if (cells == Shapes::most_cells) continue;
        shapes.rest[count] = static_cast<std::uint16_t>(shape);
        shapes.facing[count] = way;
        after[4 * shape + way][0] = count++;
      }
    }
  }
  return shapes;
}

}  // namespace

const Shapes& Shapes::all() {
  static const Shapes shapes = list_shapes();
  return shapes;
}

unsigned Shapes::number_of(const Piece& bird) const {
  unsigned shape = 0;
  for (std::size_t i = bird.cells.size() - 1; i > 0; --i)
    shape = after[4 * shape + index_of(direction_between(bird.cells[i], bird.cells[i - 1]))][0];
  return shape;
}

}  // namespace levelsmith::snakebird
