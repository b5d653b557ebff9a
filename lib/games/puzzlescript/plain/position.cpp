#include "games/puzzlescript/plain/position.hpp"

#include <algorithm>

namespace levelsmith::puzzlescript {

bool Position::holds(int cell, const Thing& thing) const {
  const auto is_passed = [&](const Test& test) { return passes(cell, test); };
  return thing.needs_all ? std::ranges::all_of(thing.tests, is_passed)
                         : std::ranges::any_of(thing.tests, is_passed);
}

Position lay_out(const Script& script, const std::vector<std::u32string>& rows) {
  Position position(script, static_cast<int>(rows.front().size()), static_cast<int>(rows.size()));
  for (int y = 0; y < position.height; ++y) {
    for (int x = 0; x < position.width; ++x) {
      for (const int index : std::ranges::find(script.glyphs, rows[y][x], &Glyph::character)->objects) {
        const Object& object = script.objects[index];
        position.at(position.cell(x, y), object_slot(object.layer)) = object.value;
      }
    }
  }
  fill_background(script, position);
  return position;
}

void fill_background(const Script& script, Position& position) {
  const Object& background = script.objects[script.background];
  const int slot = object_slot(background.layer);
  Value shown = 0;
  for (int cell = 0; cell < position.cells() && shown == 0; ++cell) shown = position.at(cell, slot);
  for (int cell = 0; cell < position.cells(); ++cell) {
    if (position.at(cell, slot) == 0) position.at(cell, slot) = shown != 0 ? shown : background.value;
  }
}

std::vector<int> objects_at(const Script& script, const Position& position, int cell) {
  std::vector<int> objects;
  for (int layer = 0; layer < std::ssize(script.layers); ++layer) {
    if (const Value value = position.at(cell, object_slot(layer)))
      objects.push_back(script.layers[layer][value - 1]);
  }
  return objects;
}

bool meets_win_conditions(const Script& script, const Position& position) {
  using Count = WinCondition::Count;
  for (const WinCondition& condition : script.win_conditions) {
    // For `all`, what is looked for is an exception.
    bool is_found = false;
    for (int cell = 0; cell < position.cells() && !is_found; ++cell) {
      if (!position.holds(cell, condition.subject)) continue;
      is_found =
          (!condition.place || position.holds(cell, *condition.place)) != (condition.count == Count::all);
    }
    if (is_found != (condition.count == Count::some)) return false;
  }
  return !script.win_conditions.empty();
}

}  // namespace levelsmith::puzzlescript
