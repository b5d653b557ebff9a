#pragma once

#include <string>
#include <vector>

#include "games/puzzlescript/language/script.hpp"

namespace levelsmith::puzzlescript {

/// What every slot of every cell holds. Cells count down each column in turn, which is the order that the
/// official engine moves things in. Between turns, all movements are `still`.
struct Position {
  int width = 0;
  int height = 0;
  int slots = 0;
  std::vector<Value> values;

  Position() = default;
  /// With nothing in it, not even a background.
  Position(const Script& script, int columns, int rows)
      : width(columns),
        height(rows),
        slots(script.slot_count()),
        values(static_cast<std::size_t>(cells()) * slots) {}

  [[nodiscard]] int cells() const { return width * height; }
  [[nodiscard]] int cell(int x, int y) const { return x * height + y; }
  [[nodiscard]] Value at(int cell, int slot) const { return values[cell * slots + slot]; }
  Value& at(int cell, int slot) { return values[cell * slots + slot]; }

  /// How a cell's number changes with a step.
  [[nodiscard]] int stride(Way way) const {
    return (way <= down ? 1 : height) * (way == up || way == left ? -1 : 1);
  }
  /// The steps that can be taken before the edge.
  [[nodiscard]] int room(int cell, Way way) const {
    const int place = way <= down ? cell % height : cell / height;
    return way == up || way == left ? place : (way == down ? height : width) - 1 - place;
  }

  [[nodiscard]] bool passes(int cell, const Test& test) const {
    return test.allowed.test(at(cell, test.slot));
  }
  [[nodiscard]] bool holds(int cell, const Thing& thing) const;

  friend bool operator==(const Position&, const Position&) = default;
};

/// A level as it is written, before any rule has run. Every character must be a glyph's.
Position lay_out(const Script& script, const std::vector<std::u32string>& rows);

/// Gives each cell without a background the first that the level shows.
void fill_background(const Script& script, Position& position);

/// Places in `Script::objects`, from the bottom layer up.
std::vector<int> objects_at(const Script& script, const Position& position, int cell);

bool meets_win_conditions(const Script& script, const Position& position);

}  // namespace levelsmith::puzzlescript
