#include <tuple>

#include "games/laser_maze/laser_maze.hpp"

namespace levelsmith {
namespace {

Board quarter_turned(const Board& board) {
  Board result{{board.size.cols, board.size.rows}, board.tiles, {}};
  for (int row = 0; row < board.size.rows; ++row) {
    for (int col = 0; col < board.size.cols; ++col) {
      const char tile = board.at({row, col});
      const auto facing = laser_maze::turret_facing(tile);
      result.at({col, board.size.rows - 1 - row}) = facing ? arrow_of(turned(*facing, 1)) : tile;
    }
  }
  return result;
}

}  // namespace

/// Only the four turns: a mirror would reverse the turrets' spin.
Board LaserMaze::canonical(const Board& board) const {
  Board best = board;
  Board turn = board;
  for (int quarters = 1; quarters < 4; ++quarters) {
    turn = quarter_turned(turn);
    if (std::tie(turn.size.rows, turn.tiles) < std::tie(best.size.rows, best.tiles)) best = turn;
  }
  return best;
}

}  // namespace levelsmith
