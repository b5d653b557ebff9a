#include <algorithm>
#include <array>
#include <climits>

#include "games/snakebird/design/placer.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {
namespace {

int count_beside(const Board& board, Cell cell, char tile) {
  return static_cast<int>(std::ranges::count_if(
      all_directions, [&](Direction way) { return has_beside(board, cell, way, tile); }));
}

int distance_to(const Piece& piece, Cell cell) {
  int least = INT_MAX;
  for (const Cell own : piece.cells) least = std::min(least, manhattan_distance(own, cell));
  return least;
}

/// People draw thin land, spikes in runs, birds that start together, and an exit well away from them and
/// from the sea.
int strangeness_at(const Board& board, Cell cell) {
  constexpr int near = 5;
  switch (board.at(cell)) {
    case ground:
      return has_beside(board, cell, Direction::up, ground) && count_beside(board, cell, ground) > 2 ? 1 : 0;
    case spike:
      return std::array{6, -2, -4, 0, 0}[count_beside(board, cell, spike)];
    case exit:
      return 5 * std::max(0, near - distance_to(board.pieces.front(), cell)) +
             8 * std::max(0, cell.row + 4 - board.size.rows);
    default:
      return 0;
  }
}

}  // namespace

int clutter_of(const Board& board, bool classic) {
  int total = count_ragged_edges(board, "#");
  for (const Cell cell : board.cells_of(spike)) total += count_beside(board, cell, ground) > 0 ? 3 : 9;
  if (!classic) return total;
  for (int index = 0; index < board.size.area(); ++index)
    total += strangeness_at(board, board.size.cell(index));
  for (int bird = 1; bird < board.count(bird_piece); ++bird)
    total += 4 * std::clamp(distance_to(board.pieces[bird - 1], board.pieces[bird].cells.front()) - 2, 0, 4);
  return total;
}

Board framed_board(const Board& board) {
  constexpr int margin = 2;
  Cell first{board.size.rows, board.size.cols};
  int last_col = 0;
  for (int index = 0; index < board.size.area(); ++index) {
    const Cell cell = board.size.cell(index);
    if (board.at(cell) == air && board.piece_at(cell) == nullptr) continue;
    first = {std::min(first.row, cell.row), std::min(first.col, cell.col)};
    last_col = std::max(last_col, cell.col);
  }
  const auto moved = [&](Cell cell) {
    return Cell{cell.row - first.row + margin, cell.col - first.col + margin};
  };
  Board framed{
      {board.size.rows - first.row + margin, last_col - first.col + 1 + 2 * margin}, {}, board.pieces};
  framed.tiles.assign(framed.size.area(), air);
  for (int index = 0; index < board.size.area(); ++index) {
    if (board.tiles[index] != air) framed.at(moved(board.size.cell(index))) = board.tiles[index];
  }
  for (Piece& piece : framed.pieces) std::ranges::transform(piece.cells, piece.cells.begin(), moved);
  return framed;
}

}  // namespace levelsmith::snakebird
