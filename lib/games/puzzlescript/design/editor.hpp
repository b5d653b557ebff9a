#pragma once

#include "engine/game/board_spec.hpp"
#include "games/puzzlescript/design/habits.hpp"

namespace levelsmith::puzzlescript {

/// Edits a sketch in the ways that keep to a game's habits. Those that return a bool may spoil it when they
/// say no.
class SketchEditor {
 public:
  SketchEditor(const Habits& habits, const FreeCells& free, Random& random, Sketch& sketch)
      : habits_(habits), free_(free), random_(random), sketch_(sketch) {}

  /// One edit of any kind.
  bool edit();
  /// Puts one more somewhere, alone or as the legend has it.
  bool add(int item);
  bool remove(int item);

 private:
  [[nodiscard]] bool is_editable(Cell cell) const;
  /// An editable cell that passes the test, if one is found soon.
  template <class Fits>
  std::optional<Cell> pick(const Fits& fits);
  std::optional<Cell> pick_piece();
  std::optional<Cell> pick_near(Cell cell);
  [[nodiscard]] Items without(Cell cell, int item) const;
  bool put(Cell cell, int item);

  bool paint();
  bool move_piece();
  bool swap_blocks();
  bool change_count(bool adds);

  const Habits& habits_;
  const FreeCells& free_;
  Random& random_;
  Sketch& sketch_;
};

/// Drops or doubles rows and columns, first those with the fewest pieces.
Sketch resized(const Habits& habits, Sketch sketch, Size size, Random& random);

}  // namespace levelsmith::puzzlescript
