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

Rect Artist::bounds(Size size) const {
  return area_of(size).inset(-0.15);
}

}  // namespace levelsmith
