#pragma once

#include <algorithm>
#include <vector>

#include "engine/core/board.hpp"
#include "games/puzzlescript/game/cast.hpp"

namespace levelsmith::puzzlescript {

/// Sorted.
using Items = std::vector<int>;

/// A board by cells, which is how edits see it.
struct Sketch {
  Size size;
  std::vector<Items> cells;

  Sketch() = default;
  explicit Sketch(const Board& board) : size(board.size), cells(items_by_cell(board)) {}

  [[nodiscard]] const Items& at(Cell cell) const { return cells[size.index(cell)]; }
  Items& at(Cell cell) { return cells[size.index(cell)]; }

  [[nodiscard]] bool is_on_edge(Cell cell) const {
    return cell.row == 0 || cell.col == 0 || cell.row == size.rows - 1 || cell.col == size.cols - 1;
  }

  [[nodiscard]] int count(int item) const {
    return static_cast<int>(std::ranges::count_if(
        cells, [&](const Items& items) { return std::ranges::binary_search(items, item); }));
  }

  [[nodiscard]] Sketch transposed() const {
    Sketch result = *this;
    result.size = {size.cols, size.rows};
    for (int index = 0; index < size.area(); ++index)
      result.at({size.cell(index).col, size.cell(index).row}) = cells[index];
    return result;
  }

  [[nodiscard]] Board board(char ground) const {
    Board result{size, std::string(size.area(), ground)};
    result.pieces.reserve(size.area());
    for (int index = 0; index < size.area(); ++index) {
      for (const int item : cells[index]) result.pieces.push_back(item_at(size.cell(index), item));
    }
    return result;
  }
};

}  // namespace levelsmith::puzzlescript
