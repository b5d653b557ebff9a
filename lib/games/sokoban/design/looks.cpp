#include "games/sokoban/design/looks.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "engine/game/designer.hpp"
#include "engine/game/floor_plan.hpp"
#include "engine/game/walking.hpp"
#include "games/sokoban/room.hpp"

namespace levelsmith::sokoban {
namespace {

/// The groups that the cells make, where two are joined if that many steps apart or fewer.
int count_groups(const std::vector<Cell>& cells, int reach) {
  std::vector<int> groups(cells.size());
  std::iota(groups.begin(), groups.end(), 0);
  auto count = static_cast<int>(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (groups[i] == groups[j] || manhattan_distance(cells[i], cells[j]) > reach) continue;
      std::ranges::replace(groups, int{groups[i]}, int{groups[j]});
      --count;
    }
  }
  return count;
}

std::vector<Cell> cells_with(const Board& board, const std::vector<Cell>& cells, bool (*has)(char)) {
  std::vector<Cell> found;
  std::ranges::copy_if(cells, std::back_inserter(found), [&](Cell cell) { return has(board.at(cell)); });
  return found;
}

/// With 'o' for the floor of the chambers, which is all that lies in a square of four.
Board chambers_of(const Board& board, const std::vector<Cell>& room) {
  Board marked = board;
  for (const Cell cell : room) {
    const std::array<Cell, 4> square{
        {cell, {cell.row, cell.col + 1}, {cell.row + 1, cell.col}, {cell.row + 1, cell.col + 1}}};
    if (!board.size.contains(square.back()) ||
        std::ranges::any_of(square, [&](Cell corner) { return board.at(corner) == wall; }))
      continue;
    for (const Cell corner : square) marked.at(corner) = 'o';
  }
  return marked;
}

}  // namespace

int disorder_of(const std::vector<Cell>& cells) {
  const bool is_even = std::ranges::any_of(std::array{Fold::left_right, Fold::top_bottom, Fold::half_turn},
                                           [&](Fold fold) { return is_symmetric(cells, fold); });
  const int near_groups = count_groups(cells, 2);
  if (is_even) return std::min(near_groups, 2) - (count_groups(cells, 1) == 1 ? 1 : 0);
  return count_groups(cells, 1) == 1 ? 1 : 1 + near_groups;
}

std::vector<Cell> draw_figure(int count, Random& random) {
  const int roll = random.below(100);
  std::vector<Cell> cells;
  for (int i = 0; i < count; ++i) {
    if (roll < 35 && count <= 5) {
      cells.push_back({0, i});
    } else if (roll < 70) {
      cells.push_back({i % 2, i / 2});
    } else if (roll < 82) {
      cells.push_back({i % 2, i / 2 * 2});
    } else if (roll < 90) {
      cells.push_back({i % 2 * 2, i / 2 * 2});
    } else {
      // A chequer, which for four is a diamond.
      cells.push_back({(2 * i + 1) % 3, (2 * i + 1) / 3});
    }
  }
  const bool is_turned = random.chance(0.5);
  const Cell signs{random.chance(0.5) ? 1 : -1, random.chance(0.5) ? 1 : -1};
  for (Cell& cell : cells) {
    if (is_turned) std::swap(cell.row, cell.col);
    cell = {cell.row * signs.row, cell.col * signs.col};
  }
  return cells;
}

bool is_dead_end(const Board& board, Cell cell) {
  return std::ranges::count_if(all_directions, [&](Direction way) {
           return board.size.contains(neighbour(cell, way)) && board.at(neighbour(cell, way)) == wall;
         }) >= 3;
}

/// Each cell of floor counts too, so that a corner which the level has no use for is walled up.
int clutter_of(const Board& board) {
  constexpr int per_goal_astray = 30;
  constexpr int per_box_astray = 12;
  constexpr int per_dead_end = 14;
  constexpr int per_cell_of_long_passages = 8;
  constexpr int per_step_of_a_long_approach = 6;
  constexpr int short_approach = 3;
  constexpr int for_one_chamber = 25;
  constexpr int floor_for_two_chambers = 20;
  const std::vector<Cell> room = room_cells(board);
  const auto floor_count = static_cast<int>(room.size());
  const Board chambers = chambers_of(board, room);
  const int in_passages = floor_count - static_cast<int>(std::ranges::count(chambers.tiles, 'o'));
  const auto dead_ends = std::ranges::count_if(room, [&](Cell cell) { return is_dead_end(board, cell); });
  const bool lacks_a_door = floor_count >= floor_for_two_chambers && regions_of(chambers, "o").size() < 2;
  const std::vector<Cell> boxes = cells_with(board, room, has_box);
  int approach = boxes.empty() ? 0 : max_side;
  for (const Cell cell : boxes) approach = std::min(approach, manhattan_distance(room.front(), cell));
  const int astray =
      per_goal_astray * disorder_of(cells_with(board, room, has_goal)) + per_box_astray * disorder_of(boxes);
  // Two of a kind hardly make a figure.
  return count_ragged_edges(board, "#") + floor_count + astray / (boxes.size() > 2 ? 1 : 3) +
         per_step_of_a_long_approach * std::max(0, approach - short_approach) +
         per_dead_end * static_cast<int>(dead_ends) +
         per_cell_of_long_passages * std::max(0, in_passages - floor_count / 5) +
         (lacks_a_door ? for_one_chamber : 0);
}

Board cropped_room(const Board& board) {
  Board near{board.size, std::string(board.size.area(), floor)};
  Enclosure kept;
  for (const Cell cell : room_cells(board)) {
    for (int i = 0; i < 9; ++i) {
      const Cell around{cell.row + i / 3 - 1, cell.col + i % 3 - 1};
      near.at(around) = wall;
      kept.add(around);
    }
  }
  Board bare = board;
  for (const std::vector<Cell>& far : regions_of(near, " ")) {
    if (std::ranges::none_of(far, [&](Cell cell) { return is_on_edge(board.size, cell); })) continue;
    for (const Cell cell : far) bare.at(cell) = floor;
  }
  Board cropped{kept.size()};
  for (int row = kept.first.row; row <= kept.last.row; ++row)
    cropped.tiles.append(bare.tiles, board.size.index({row, kept.first.col}), kept.size().cols);
  return cropped;
}

}  // namespace levelsmith::sokoban
