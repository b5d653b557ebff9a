#pragma once

#include <algorithm>
#include <optional>

#include "engine/game/board_spec.hpp"
#include "engine/game/designer.hpp"

namespace levelsmith::snakebird {

/// Finds places on a board for birds, blocks, fruit and tiles, within the spec's free cells.
class Placer {
 public:
  Placer(const BoardSpec& spec, Random& random, Board& board) : spec_(spec), random_(random), board_(board) {}

  /// False off the board.
  [[nodiscard]] bool is_ground(Cell cell) const;
  [[nodiscard]] bool touches_ground(Cell cell) const;
  /// Free, with no piece on it, and holding this tile.
  [[nodiscard]] bool is_bare(Cell cell, char tile) const;
  [[nodiscard]] bool is_vacant(Cell cell) const;
  /// Vacant, and not in the border.
  [[nodiscard]] bool may_build_on(Cell cell) const;

  template <class Wanted>
  std::optional<Cell> find(const Wanted& wanted) {
    constexpr int tries = 40;
    for (int i = 0; i < tries; ++i) {
      if (const Cell cell = any_cell(); wanted(cell)) return cell;
    }
    return std::nullopt;
  }

  /// From now on `find` looks only around a cell, so that on a large board things lie within reach.
  void stay_near(Cell cell) { centre_ = cell; }

  /// A vacant cell, more often a little above ground than not.
  std::optional<Cell> find_in_reach();
  /// Gives a bird or a block a new shape and a new place on the ground or, among islands, on a bird. Its old
  /// cells must have been cleared.
  bool seat(Piece& piece, int cells);

 private:
  Cell any_cell();

  const BoardSpec& spec_;
  Random& random_;
  Board& board_;
  std::optional<Cell> centre_;
};

inline bool has_beside(const Board& board, Cell cell, Direction way, char tile) {
  const Cell beside = neighbour(cell, way);
  return board.size.contains(beside) && board.at(beside) == tile;
}

/// Whether the land is to be islands, which a border of air keeps clear of the edges.
inline bool has_islands(const BoardSpec& spec) {
  constexpr int least_side = 6;
  return spec.has_open_edges && !spec.start && std::min(spec.size().rows, spec.size().cols) >= least_side;
}

inline bool is_border(Size size, Cell cell) {
  return cell.row == 0 || cell.col == 0 || cell.col + 1 == size.cols;
}

bool draw_board(const BoardSpec& spec, Random& random, Board& board);
bool mutate_board(const BoardSpec& spec, Random& random, Board& board);

/// In points of clutter. People put the exit away from the birds and the sea, and seldom below a bird.
int strangeness_of_exit(const Board& board, Cell cell);
/// Their portals are away from each other and from the exit.
int strangeness_of_portal(const Board& board, Cell cell);
/// Their birds look out sideways.
int strangeness_of_pose(const Board& board, const Piece& bird);

/// `Designer::clutter` and `Designer::framed`.
int clutter_of(const Board& board, bool classic);
Board framed_board(const Board& board);

/// `Designer::complete`.
UpperBounds complete_counts(BoardSpec& spec, const Purpose& purpose, bool classic);

bool has_counts(const BoardSpec& spec, const Board& board);

}  // namespace levelsmith::snakebird
