#include "games/sokoban/design/builder.hpp"

#include <algorithm>
#include <utility>

#include "games/sokoban/design/chambers.hpp"
#include "games/sokoban/design/looks.hpp"
#include "games/sokoban/design/pulling.hpp"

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
  return board.at(cell) != wall && !has_goal(board.at(cell)) && is_dead_end(board, cell);
}

int usual_floor(int area, int boxes) {
  // More floor than the boxes can use makes a level slack, and slow to search.
  return std::min({area * 56 / 100 + boxes, 17 + area * 3 / 10, area});
}

bool has_its_floor(const BoardSpec& spec, const Board& board) {
  if (!spec.start && !spec.is_size_unasked) {
    Enclosure used;
    for (const Cell cell : room_cells(board)) used.add(cell);
    if (used.size().rows < frame_of(spec).size().rows || used.size().cols < frame_of(spec).size().cols)
      return false;
  }
  return keeps_floor_plan(game(), spec, board);
}

void repeat_room_edit(const BoardSpec& spec, const Board& before, Board& board) {
  if (!spec.start || spec.floor_plan.symmetry) repeat_wall_edits(game(), spec, before, board);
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
  constexpr double share_of_symmetric_rooms = 0.15;
  const bool is_folded =
      spec_.floor_plan.symmetry || (!spec_.start && random_.chance(share_of_symmetric_rooms));
  fold_ = is_folded ? draw_fold(game(), spec_, random_) : Fold::none;
  board_ = spec_.start ? *spec_.start : Board{spec_.size(), std::string(spec_.size().area(), floor)};
  const auto fixed_goals = static_cast<int>(std::ranges::count_if(board_.tiles, has_goal));
  const int boxes = std::max(draw_from(spec_.counts[0], random_), fixed_goals);
  build_room(boxes);
  if (std::ranges::none_of(board_.tiles, has_player)) {
    const std::optional<Cell> cell =
        pick([&](Cell open) { return board_.at(open) == floor && !is_dead_end(board_, open); });
    if (!cell) return false;
    board_.at(*cell) = player;
  }
  if (!wall_up_waste()) return false;
  if (fixed_goals > 0 || !set_figure_of_goals(boxes)) {
    for (int goals = fixed_goals; goals < boxes; ++goals) {
      if (!add_goal()) return false;
    }
  }
  return has_its_floor(spec_, board_) && pull_boxes_back(spec_, random_, board_);
}

void Builder::build_room(int boxes) {
  const Range<int>& allowed = spec_.floor_plan.floor;
  const int usual = usual_floor(frame_of(spec_).size().area(), boxes) * random_.between(85, 115) / 100;
  const int wanted = std::max(allowed.low.value_or(0), std::min(usual, allowed.high.value_or(usual)));
  cut_chambers(spec_, fold_, wanted, random_, board_);
  for (int walls = random_.between(0, wanted / 12); walls > 0; --walls) build_wall();
  // Where so much floor is asked for that the chambers fall short, they are widened.
  while (board_.size.area() - std::ranges::count(board_.tiles, wall) < allowed.low.value_or(0)) {
    const std::optional<Cell> cell =
        pick([&](Cell held) { return board_.at(held) == wall && count_beside(board_, held, is_wall) < 3; });
    if (!cell) break;
    set_with_image(*cell, floor);
  }
}

void Builder::set_with_image(Cell cell, char tile) {
  const char before = board_.at(cell);
  for (const Cell each : {cell, image_of(cell, board_.size, fold_)}) {
    if (is_inner(each) && board_.at(each) == before) board_.at(each) = tile;
  }
}

/// One or two cells long, where the room is most open.
void Builder::build_wall() {
  const std::optional<Cell> cell =
      pick([&](Cell open) { return board_.at(open) == floor && count_beside(board_, open, is_wall) == 0; });
  if (!cell) return;
  set_with_image(*cell, wall);
  const Cell next = neighbour(*cell, random_.pick(all_directions));
  if (random_.chance(0.5) && board_.at(next) == floor) set_with_image(next, wall);
}

bool Builder::suits_a_goal(Cell cell) const {
  return is_inner(cell) && board_.at(cell) != wall && !has_goal(board_.at(cell)) && has_run_up(board_, cell);
}

/// In a symmetric room, one that is its own image, if there is such a place.
bool Builder::set_figure_of_goals(int count) {
  constexpr int tries = 12;
  for (int i = 0; i < tries; ++i) {
    const std::vector<Cell> figure = draw_figure(count, random_);
    const auto placed_at = [&](Cell origin) {
      std::vector<Cell> cells = figure;
      for (Cell& cell : cells) cell = {origin.row + cell.row, origin.col + cell.col};
      return cells;
    };
    const Fold fold = 3 * i < 2 * tries ? fold_ : Fold::none;
    const std::optional<Cell> origin = pick([&](Cell at) {
      if (!suits_a_goal({at.row + figure.front().row, at.col + figure.front().col})) return false;
      const std::vector<Cell> cells = placed_at(at);
      return std::ranges::all_of(cells, [&](Cell cell) {
        return suits_a_goal(cell) && std::ranges::count(cells, image_of(cell, board_.size, fold)) > 0;
      });
    });
    if (!origin) continue;
    for (const Cell cell : placed_at(*origin)) board_.at(cell) = holding(goal, board_.at(cell));
    return true;
  }
  return false;
}

/// Mostly beside another, so that the goals make one store.
bool Builder::add_goal() {
  const auto suits = [&](Cell cell) { return suits_a_goal(cell); };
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
  const bool moves_all_goals = roll < 32 && !spec_.start;
  if (!(moves_all_goals ? move_figure_of_goals() : roll < 38 ? move_goal() : toggle_wall())) return false;
  if (!wall_up_waste() || !has_its_floor(spec_, board_)) return false;
  // Few edits leave a level solvable, but a designer's own should stay like itself.
  return (!moves_all_goals && random_.chance(spec_.start_is_level ? 0.7 : 0.25)) ||
         pull_boxes_back(spec_, random_, board_);
}

bool Builder::move_figure_of_goals() {
  const auto count = static_cast<int>(std::ranges::count_if(board_.tiles, has_goal));
  std::ranges::transform(board_.tiles, board_.tiles.begin(), content_of);
  return set_figure_of_goals(count);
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
  const Board unedited = board_;
  const char before = random_.chance(0.5) ? wall : floor;
  const std::optional<Cell> cell =
      pick([&](Cell held) { return board_.at(held) == before && count_beside(board_, held, is_wall) < 4; });
  if (!cell) return false;
  const Cell next = neighbour(*cell, random_.pick(all_directions));
  board_.at(*cell) = before == wall ? floor : wall;
  if (random_.chance(0.4) && is_inner(next) && board_.at(next) == before) board_.at(next) = board_.at(*cell);
  repeat_room_edit(spec_, unedited, board_);
  return board_ != unedited;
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
