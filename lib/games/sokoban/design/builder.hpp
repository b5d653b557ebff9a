#pragma once

#include <vector>

#include "engine/game/floor_plan.hpp"

namespace levelsmith::sokoban {

/// Whether the cell has wall on three sides, and no goal to make a use of that.
bool is_blind_alley(const Board& board, Cell cell);

/// For a room that reaches across a rectangle of that area.
int usual_floor(int area, int boxes);
/// Whether the room has the spec's floor plan, and reaches across the frame of a size that was asked for.
bool has_its_floor(const BoardSpec& spec, const Board& board);
/// A room that was drawn symmetric stays so, though nobody asked.
void repeat_room_edit(const BoardSpec& spec, const Board& before, Board& board);

/// Draws and edits a room, within the cells that a spec leaves free. Its functions may spoil the board when
/// they say no, and leave the counts for the designer to check.
class Builder {
 public:
  Builder(const BoardSpec& spec, Random& random, Board& board)
      : spec_(spec), random_(random), board_(board) {}

  bool draw();
  bool mutate();

 private:
  /// Free, and not a part of the outer wall.
  [[nodiscard]] bool is_inner(Cell cell) const;
  template <class Suits>
  std::optional<Cell> pick(const Suits& suits);
  [[nodiscard]] bool suits_a_goal(Cell cell) const;

  void build_room(int boxes);
  void set_with_image(Cell cell, char tile);
  void build_wall();
  bool set_figure_of_goals(int count);
  bool move_figure_of_goals();
  bool add_goal();
  bool move_goal();
  bool shift(bool (*is_there)(char), char content);
  bool toggle_wall();
  bool wall_up_waste();

  const BoardSpec& spec_;
  Random& random_;
  Board& board_;
  Fold fold_ = Fold::none;
};

}  // namespace levelsmith::sokoban
