#include <algorithm>
#include <array>
#include <climits>

#include "games/snakebird/design/placer.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {
namespace {

constexpr int well_apart = 5;

int count_beside(const Board& board, Cell cell, char tile) {
  return static_cast<int>(std::ranges::count_if(
      all_directions, [&](Direction way) { return has_beside(board, cell, way, tile); }));
}

int distance_to(const Piece& piece, Cell cell) {
  int least = INT_MAX;
  for (const Cell own : piece.cells) least = std::min(least, manhattan_distance(own, cell));
  return least;
}

/// People draw thin land, and spikes in runs.
int strangeness_at(const Board& board, Cell cell) {
  switch (board.at(cell)) {
    case ground:
      return has_beside(board, cell, Direction::up, ground) && count_beside(board, cell, ground) > 2 ? 1 : 0;
    case spike:
      return std::array{6, -2, -3, 0, 0}[count_beside(board, cell, spike)];
    case exit:
      return strangeness_of_exit(board, cell);
    case portal:
      return strangeness_of_portal(board, cell);
    default:
      return 0;
  }
}

}  // namespace

int strangeness_of_exit(const Board& board, Cell cell) {
  int distance = well_apart;
  int depth = 0;
  for (const Piece& piece : board.pieces) {
    if (piece.kind != bird_piece) continue;
    distance = std::min(distance, distance_to(piece, cell));
    depth = std::max(depth, cell.row - piece.cells.front().row);
  }
  return 6 * (well_apart - distance + std::min(depth, 3)) + 8 * std::max(0, cell.row + 4 - board.size.rows);
}

int strangeness_of_portal(const Board& board, Cell cell) {
  int total = 6 * count_beside(board, cell, exit);
  for (const Cell other : board.cells_of(portal))
    total += other == cell ? 0 : 3 * std::max(0, well_apart - manhattan_distance(cell, other));
  return total;
}

int strangeness_of_pose(const Board& board, const Piece& bird) {
  if (bird.cells.size() < 2) return 0;
  const Cell head = bird.cells[0];
  const Cell ahead{2 * head.row - bird.cells[1].row, 2 * head.col - bird.cells[1].col};
  const bool is_blocked =
      board.size.contains(ahead) && (board.at(ahead) == ground || board.at(ahead) == spike);
  return (ahead.row > head.row ? 12 : ahead.row < head.row ? 3 : 0) + (is_blocked ? 5 : 0);
}

int clutter_of(const Board& board, bool classic) {
  int total = count_ragged_edges(board, "#");
  for (const Cell cell : board.cells_of(spike)) total += count_beside(board, cell, ground) > 0 ? 3 : 9;
  if (!classic) return total;
  for (int index = 0; index < board.size.area(); ++index)
    total += strangeness_at(board, board.size.cell(index));
  for (const Piece& piece : board.pieces)
    total += piece.kind == bird_piece ? strangeness_of_pose(board, piece) : 0;
  // Birds start together.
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
