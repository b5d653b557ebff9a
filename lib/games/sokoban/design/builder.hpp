#pragma once

#include <vector>

#include "engine/game/board_spec.hpp"

namespace levelsmith::sokoban {

/// Whether the cell has wall on three sides, and no goal to make a use of that.
bool is_blind_alley(const Board& board, Cell cell);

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

  void carve(int boxes);
  void build_wall();
  bool add_goal();
  bool move_goal();
  bool shift(bool (*is_there)(char), char content);
  bool toggle_wall();
  bool wall_up_waste();

  const BoardSpec& spec_;
  Random& random_;
  Board& board_;
};

}  // namespace levelsmith::sokoban
