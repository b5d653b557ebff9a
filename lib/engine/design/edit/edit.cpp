#include "engine/design/edit/edit.hpp"

namespace levelsmith::tweak {

std::vector<Edit> single_edits(const Designer& designer, const Board& board, const FreeCells& free) {
  std::vector<Edit> edits;
  for (const Cell cell : free.cells()) {
    const Tile* held = designer.tile_at(board, cell);
    if (held == nullptr || designer.has_fixed_count(*held)) continue;
    for (const Tile& glyph : designer.palette()) {
      if (&glyph != held && !designer.has_fixed_count(glyph)) edits.push_back({{cell, glyph.character}});
    }
  }
  return edits;
}

std::vector<Edit> relocations(const Designer& designer, const Board& board, const FreeCells& free) {
  const char empty = designer.empty_tile();
  std::vector<Edit> edits;
  for (const Cell from : free.cells()) {
    const Tile* held = designer.tile_at(board, from);
    if (held == nullptr || !held->only_moves()) continue;
    for (const Cell to : free.cells()) {
      if (const Tile* there = designer.tile_at(board, to); there == nullptr || there->character != empty)
        continue;
      edits.push_back({{from, empty}, {to, held->character}});
    }
  }
  return edits;
}

Board edited(const Designer& designer, Board board, const Edit& edit) {
  for (const Stroke& stroke : edit) designer.put(board, stroke.cell, stroke.glyph);
  return board;
}

}  // namespace levelsmith::tweak
