#include "games/sokoban/design/builder.hpp"

#include <algorithm>
#include <utility>

#include "games/sokoban/design/pulling.hpp"
#include "games/sokoban/room.hpp"

namespace levelsmith::sokoban {
namespace {

bool is_wall(char tile) {
  return tile == wall;
}

int count_beside(const Board& board, Cell cell, bool (*counts)(char)) {
  return static_cast<int>(std::ranges::count_if(all_directions, [&](Direction way) {
    return board.size.contains(neighbour(cell, way)) && counts(board.at(neighbour(cell, way)));
  }));
}

/// Whether a box can be pushed onto the cell.
bool has_run_up(const Board& board, Cell cell) {
  return std::ranges::any_of(all_directions, [&](Direction way) {
    const Cell far = neighbour(neighbour(cell, way), way);
    return board.size.contains(far) && board.at(far) != wall && board.at(neighbour(cell, way)) != wall;
  });
}

}  // namespace

bool is_blind_alley(const Board& board, Cell cell) {
  return board.at(cell) != wall && !has_goal(board.at(cell)) && count_beside(board, cell, is_wall) >= 3;
}

bool Builder::is_inner(Cell cell) const {
  return spec_.free.contains(cell) && !is_on_edge(board_.size, cell);
}

/// Any of the inner cells that suit.
template <class Suits>
std::optional<Cell> Builder::pick(const Suits& suits) {
  std::optional<Cell> picked;
  int seen = 0;
  for (const Cell cell : spec_.free.cells()) {
    if (is_inner(cell) && suits(cell) && random_.below(++seen) == 0) picked = cell;
  }
  return picked;
}

bool Builder::draw() {
  board_ = spec_.start ? *spec_.start : Board{spec_.size(), std::string(spec_.size().area(), floor)};
  const auto fixed_goals = static_cast<int>(std::ranges::count_if(board_.tiles, has_goal));
  const int boxes = std::max(draw_from(spec_.counts[0], random_), fixed_goals);
  carve(boxes);
  if (std::ranges::none_of(board_.tiles, has_player)) {
    const std::optional<Cell> cell = pick([&](Cell open) { return board_.at(open) == floor; });
    if (!cell) return false;
    board_.at(*cell) = player;
  }
  if (!wall_up_waste()) return false;
  for (int goals = fixed_goals; goals < boxes; ++goals) {
    if (!add_goal()) return false;
  }
  return pull_boxes_back(spec_.free, random_, board_);
}

/// Small chambers that overlap or touch, and then a few walls across them.
void Builder::carve(int boxes) {
  const Size size = board_.size;
  int inner = 0;
  for (const Cell cell : spec_.free.cells()) {
    board_.at(cell) = wall;
    inner += is_inner(cell) ? 1 : 0;
  }
  // More floor than the boxes can use makes a level slack, and slow to search.
  const int wanted = std::min(inner * random_.between(45, 68) / 100 + 2 * boxes, 14 + 5 * boxes + inner / 6);
  int carved = 0;
  Enclosure used;
  for (int tries = 0; tries < 20 * inner && carved < std::min(wanted, inner); ++tries) {
    const Size chamber{std::min(random_.between(2, 3), size.rows - 2),
                       std::min(random_.between(2, 4), size.cols - 2)};
    const Cell corner{random_.between(1, size.rows - 1 - chamber.rows),
                      random_.between(1, size.cols - 1 - chamber.cols)};
    std::vector<Cell> cells;
    bool touches = carved == 0;
    Enclosure grown = used;
    for (int index = 0; index < chamber.area(); ++index) {
      const Cell cell{corner.row + chamber.cell(index).row, corner.col + chamber.cell(index).col};
      if (is_inner(cell) && board_.at(cell) == wall) cells.push_back(cell);
      grown.add(cell);
      touches |= count_beside(board_, cell, is_wall) < 4;
    }
    // The room spreads out before it fills in.
    const bool stays_within = used.size().area() < inner && grown.size() == used.size();
    if (!touches || (stays_within && random_.chance(0.9))) continue;
    used = grown;
    for (const Cell cell : cells) board_.at(cell) = floor;
    carved += static_cast<int>(cells.size());
  }
  for (int walls = random_.between(carved / 20, carved / 9); walls > 0; --walls) build_wall();
}

/// One or two cells long, where the room is most open.
void Builder::build_wall() {
  const std::optional<Cell> cell =
      pick([&](Cell open) { return board_.at(open) == floor && count_beside(board_, open, is_wall) == 0; });
  if (!cell) return;
  board_.at(*cell) = wall;
  const Cell next = neighbour(*cell, random_.pick(all_directions));
  if (random_.chance(0.5) && is_inner(next) && board_.at(next) == floor) board_.at(next) = wall;
}

/// Mostly beside another, so that the goals make one store.
bool Builder::add_goal() {
  const auto suits = [&](Cell cell) {
    return board_.at(cell) != wall && !has_goal(board_.at(cell)) && has_run_up(board_, cell);
  };
  std::optional<Cell> cell;
  if (random_.chance(0.8))
    cell = pick([&](Cell open) { return suits(open) && count_beside(board_, open, has_goal) > 0; });
  if (!cell) cell = pick(suits);
  if (cell) board_.at(*cell) = holding(goal, board_.at(*cell));
  return cell.has_value();
}

bool Builder::mutate() {
  const int roll = random_.below(100);
  if (roll < 6) return shift(has_player, player);
  if (roll < 20) return shift(has_box, box);
  if (!(roll < 45 ? move_goal() : toggle_wall()) || !wall_up_waste()) return false;
  // Few edits leave a level solvable, but a designer's own should stay like itself.
  return random_.chance(spec_.start_is_level ? 0.7 : 0.25) || pull_boxes_back(spec_.free, random_, board_);
}

bool Builder::move_goal() {
  const std::optional<Cell> cell = pick([&](Cell held) { return has_goal(board_.at(held)); });
  if (!cell) return false;
  char& tile = board_.at(*cell);
  tile = content_of(tile);
  return add_goal() && !has_goal(tile);
}

/// Moves a box or the player by a cell or two.
bool Builder::shift(bool (*is_there)(char), char content) {
  const std::optional<Cell> from = pick([&](Cell held) { return is_there(board_.at(held)); });
  if (!from) return false;
  const std::optional<Cell> to = pick([&](Cell open) {
    return content_of(board_.at(open)) == floor && manhattan_distance(open, *from) <= 2;
  });
  if (!to) return false;
  board_.at(*from) = holding(board_.at(*from), floor);
  board_.at(*to) = holding(board_.at(*to), content);
  return true;
}

/// One cell, or two side by side.
bool Builder::toggle_wall() {
  const char before = random_.chance(0.5) ? wall : floor;
  const std::optional<Cell> cell =
      pick([&](Cell held) { return board_.at(held) == before && count_beside(board_, held, is_wall) < 4; });
  if (!cell) return false;
  const Cell next = neighbour(*cell, random_.pick(all_directions));
  board_.at(*cell) = before == wall ? floor : wall;
  if (random_.chance(0.4) && is_inner(next) && board_.at(next) == before) board_.at(next) = board_.at(*cell);
  return true;
}

/// Fills in blind alleys and the floor that is cut off. False if a box or a goal is cut off.
bool Builder::wall_up_waste() {
  // The alleys of a level to vary are its designer's.
  for (bool changed = !spec_.start_is_level; changed;) {
    changed = false;
    for (const Cell cell : spec_.free.cells()) {
      if (board_.at(cell) != floor || !is_blind_alley(board_, cell)) continue;
      board_.at(cell) = wall;
      changed = true;
    }
  }
  const std::vector<Zone> zones = zones_of(board_);
  for (int index = 0; index < board_.size.area(); ++index) {
    char& tile = board_.tiles[index];
    if (zones[index] != Zone::sealed) continue;
    if (tile == box || tile == goal) return false;
    if (spec_.free.contains(board_.size.cell(index)) && std::exchange(tile, wall) != floor) return false;
  }
  return true;
}

}  // namespace levelsmith::sokoban
