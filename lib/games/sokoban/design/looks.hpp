#pragma once

#include <vector>

#include "engine/core/board.hpp"
#include "engine/core/random.hpp"

// What makes a room look made by hand.
namespace levelsmith::sokoban {

/// How far the cells are from making one figure: 0 for a row or a block, 1 for another even shape or for an
/// uneven one in one piece, and more for each that stands apart.
int disorder_of(const std::vector<Cell>& cells);

/// That many cells in a row, a block or another even shape, around (0, 0).
std::vector<Cell> draw_figure(int count, Random& random);

/// Whether the cell has wall on three sides.
bool is_dead_end(const Board& board, Cell cell);

/// As `Designer::clutter`.
int clutter_of(const Board& board);

/// With only the wall that touches the room, and any that the room encloses.
Board cropped_room(const Board& board);

}  // namespace levelsmith::sokoban
