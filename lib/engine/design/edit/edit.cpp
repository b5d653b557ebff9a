#include "engine/design/edit/edit.hpp"

namespace levelsmith::tweak {

std::vector<Edit> single_edits(const Designer& designer, const Board& board, const FreeCells& free) {
  std::vector<Edit> edits;
  for (const Cell cell : free.cells()) {
    const Glyph* held = designer.glyph_at(board, cell);
    if (held == nullptr || held->is_unique) continue;
    for (const Glyph& glyph : designer.palette()) {
      if (&glyph != held && !glyph.is_unique) edits.push_back({{cell, glyph.character}});
    }
  }
  return edits;
}

std::vector<Edit> relocations(const Designer& designer, const Board& board, const FreeCells& free) {
  const Glyph& empty = designer.palette().front();
  std::vector<Edit> edits;
  for (const Cell from : free.cells()) {
    const Glyph* held = designer.glyph_at(board, from);
    if (held == nullptr || !held->is_unique) continue;
    for (const Cell to : free.cells()) {
      if (designer.glyph_at(board, to) != &empty) continue;
      edits.push_back({{from, empty.character}, {to, held->character}});
    }
  }
  return edits;
}

Board edited(const Designer& designer, Board board, const Edit& edit) {
  for (const Stroke& stroke : edit) designer.put(board, stroke.cell, stroke.glyph);
  return board;
}

}  // namespace levelsmith::tweak
