#include "engine/game/artist.hpp"

#include "engine/drawing/cell_shapes.hpp"
#include "engine/game/notation.hpp"

namespace levelsmith {

std::vector<RuleExample> Artist::rule_examples() const {
  std::vector<RuleExample> examples;
  for (const auto& [rows, text] : game_.about().rules) {
    BoardText drawn{{static_cast<int>(rows.size()), static_cast<int>(rows.front().size())}};
    for (const std::string_view row : rows) drawn.cells += row;
    Flaws ignored;
    examples.push_back({game_.notation().read(std::move(drawn), ignored), std::string(text)});
  }
  return examples;
}

std::vector<SceneryPart> Artist::scenery_parts(const Board& board) const {
  const Declaration& about = game_.about();
  const char empty = about.empty_tile();
  std::vector<SceneryPart> parts;
  for (int index = 0; index < board.size.area(); ++index) {
    parts.push_back({about.find_tile(empty)->noun, board.size.cell(index)});
    const char ground = about.ground_of(*about.find_tile(board.tiles[index]));
    if (ground != empty) parts.push_back({about.find_tile(ground)->noun, board.size.cell(index)});
  }
  return parts;
}

Rect Artist::bounds(Size size) const {
  return area_of(size).inset(-0.15);
}

}  // namespace levelsmith
