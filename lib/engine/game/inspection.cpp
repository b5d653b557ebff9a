#include "engine/game/inspection.hpp"

#include <fmt/core.h>

namespace levelsmith {

bool check_sides(Size size, int max_side, Flaws& flaws) {
  if (size.rows < 1 || size.cols < 1) {
    flaws.push_back({Harm::fatal, "missing-board", "the board has no cells"});
    return false;
  }
  if (size.rows <= max_side && size.cols <= max_side) return true;
  flaws.push_back(
      {Harm::fatal, "too-large",
       fmt::format("the board is {0}x{1}; the limit is {2}x{2}", size.rows, size.cols, max_side)});
  return false;
}

void check_contest_sides(Size size, int max_side, Flaws& flaws) {
  if (size.rows <= max_side && size.cols <= max_side) return;
  flaws.push_back(
      {Harm::error, "contest-limit",
       fmt::format("the board is {0}x{1}; the contest allows {2}x{2}", size.rows, size.cols, max_side)});
}

void check_not_repeated(const Board& board, char tile, std::string_view noun, Harm harm,
                        std::string_view code, Flaws& flaws) {
  constexpr int most_listed = 100;
  const std::size_t first = board.tiles.find(tile);
  if (first == std::string::npos) return;
  std::size_t at = board.tiles.find(tile, first + 1);
  for (int listed = 0; at != std::string::npos && listed < most_listed; ++listed) {
    flaws.push_back({harm, code,
                     fmt::format("another {} '{}'; the first is at {}", noun, tile,
                                 describe(board.size.cell(static_cast<int>(first)))),
                     board.size.cell(static_cast<int>(at))});
    at = board.tiles.find(tile, at + 1);
  }
}

void flood(const Board& board, Cell from, std::string_view passable, std::vector<bool>& reached) {
  reached.resize(board.tiles.size());
  reached[board.size.index(from)] = true;
  std::vector<Cell> pending{from};
  while (!pending.empty()) {
    const Cell cell = pending.back();
    pending.pop_back();
    for (const Direction direction : all_directions) {
      const Cell next = neighbour(cell, direction);
      if (!board.size.contains(next) || reached[board.size.index(next)]) continue;
      if (passable.find(board.at(next)) == std::string_view::npos) continue;
      reached[board.size.index(next)] = true;
      pending.push_back(next);
    }
  }
}

}  // namespace levelsmith
