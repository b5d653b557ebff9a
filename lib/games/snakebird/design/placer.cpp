#include "games/snakebird/design/placer.hpp"

#include <algorithm>

#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

bool Placer::is_ground(Cell cell) const {
  return board_.size.contains(cell) && board_.at(cell) == ground;
}

bool Placer::touches_ground(Cell cell) const {
  return std::ranges::any_of(all_directions, [&](Direction way) { return is_ground(neighbour(cell, way)); });
}

bool Placer::is_bare(Cell cell, char tile) const {
  return spec_.free.contains(cell) && board_.at(cell) == tile && board_.piece_at(cell) == nullptr;
}

bool Placer::is_vacant(Cell cell) const {
  return is_bare(cell, air);
}

bool Placer::may_build_on(Cell cell) const {
  return is_vacant(cell) && !(has_islands(spec_) && is_border(board_.size, cell));
}

Cell Placer::any_cell() {
  constexpr int reach = 6;
  if (!centre_ || spec_.free.cells().size() <= std::size_t{4} * reach * reach)
    return spec_.free.pick(random_);
  const int row = centre_->row + random_.between(-reach, reach);
  return {row, centre_->col + random_.between(-reach, reach)};
}

std::optional<Cell> Placer::find_in_reach() {
  const bool anywhere = random_.chance(0.3);
  return find([&](Cell cell) {
    return is_vacant(cell) && (anywhere || is_ground({cell.row + 1, cell.col}) ||
                               is_ground({cell.row + 2, cell.col}) || is_ground({cell.row + 3, cell.col}));
  });
}

bool Placer::seat(Piece& piece, int cells) {
  const Piece* other = has_islands(spec_) && !board_.pieces.empty() ? &random_.pick(board_.pieces) : nullptr;
  const bool perches = other != nullptr && other->kind == bird_piece && !other->cells.empty() &&
                       random_.chance(piece.kind == bird_piece ? 0.6 : 0.1);
  const std::optional<Cell> first =
      perches
          ? neighbour(random_.pick(other->cells), Direction::up)
          : find([&](Cell cell) { return is_vacant(cell) && is_ground(neighbour(cell, Direction::down)); });
  if (!first || !is_vacant(*first)) return false;
  piece.cells.assign(1, *first);
  Direction way = random_.chance(0.5) ? Direction::left : Direction::right;
  for (int tries = 8 * cells; std::cmp_less(piece.cells.size(), cells); --tries) {
    if (tries == 0) return false;
    const Cell next = neighbour(piece.cells.back(), way);
    const bool grows = is_vacant(next) && std::ranges::find(piece.cells, next) == piece.cells.end();
    if (grows) piece.cells.push_back(next);
    if (!grows || random_.chance(0.3)) way = random_.pick(all_directions);
  }
  if (piece.kind == block_piece) {
    std::ranges::sort(piece.cells);
  } else if (random_.chance(0.7)) {
    std::ranges::reverse(piece.cells);
  }
  if (piece.kind == bird_piece && has_islands(spec_)) {
    Piece turned = piece;
    std::ranges::reverse(turned.cells);
    if (strangeness_of_pose(board_, turned) < strangeness_of_pose(board_, piece)) piece = std::move(turned);
  }
  return true;
}

}  // namespace levelsmith::snakebird
