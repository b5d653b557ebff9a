#pragma once

#include <boost/container/static_vector.hpp>
#include <vector>

#include "engine/game/board_spec.hpp"
#include "engine/game/designer.hpp"

namespace levelsmith::tweak {

/// One cell gets another glyph of the designer's palette.
struct Stroke {
  Cell cell;
  char glyph = 0;
};

/// Its strokes are on different cells.
using Edit = boost::container::static_vector<Stroke, 2>;

/// Every change of one free cell, in reading order. What can only be moved stays, as does what is not of the
/// palette.
std::vector<Edit> single_edits(const Designer& designer, const Board& board, const FreeCells& free);

/// Every move of a tile that can only be moved to an empty cell.
std::vector<Edit> relocations(const Designer& designer, const Board& board, const FreeCells& free);

Board edited(const Designer& designer, Board board, const Edit& edit);

}  // namespace levelsmith::tweak
