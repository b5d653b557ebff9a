#include "games/puzzlescript/design/terrain.hpp"

#include <map>

#include "engine/game/designer.hpp"
#include "engine/game/walking.hpp"

namespace levelsmith::puzzlescript {
namespace {

int inner_area(const Habits& habits, Size size) {
  return habits.has_border ? std::max(1, size.rows - 2) * std::max(1, size.cols - 2) : size.area();
}

void drop_spare_rows(const Habits& habits, Sketch& sketch) {
  const std::vector<bool> room = room_of(habits, sketch);
  const std::ptrdiff_t cols = sketch.size.cols;
  for (std::ptrdiff_t first = (sketch.size.rows - 1) * cols; first > 0; first -= cols) {
    const auto row = sketch.cells.begin() + first;
    const auto is_terrain = [&](const Items& items) { return habits.is_terrain(items); };
    if (std::count(room.begin() + first - cols, room.begin() + first + cols, true) > 0 ||
        !std::all_of(row, row + cols, is_terrain) || !std::equal(row - cols, row, row))
      continue;
    sketch.cells.erase(row, row + cols);
    --sketch.size.rows;
  }
}

}  // namespace

std::vector<std::vector<Cell>> open_regions(const Habits& habits, const Sketch& sketch) {
  Board open{sketch.size, std::string(sketch.size.area(), '.')};
  for (int index = 0; index < sketch.size.area(); ++index) {
    if (habits.has_wall(sketch.cells[index])) open.tiles[index] = '#';
  }
  return regions_of(open, ".");
}

std::vector<bool> room_of(const Habits& habits, const Sketch& sketch) {
  std::vector<bool> room(sketch.size.area());
  for (const std::vector<Cell>& region : open_regions(habits, sketch)) {
    if (std::ranges::all_of(region, [&](Cell cell) { return habits.is_terrain(sketch.at(cell)); })) continue;
    for (const Cell cell : region) room[sketch.size.index(cell)] = true;
  }
  return room;
}

bool leaks(const Habits& habits, const Sketch& sketch) {
  const std::vector<bool> room = room_of(habits, sketch);
  for (int index = 0; index < sketch.size.area(); ++index) {
    if (room[index] && sketch.is_on_edge(sketch.size.cell(index))) return true;
  }
  return false;
}

bool keeps_to_habits(const Habits& habits, const Sketch& before, const Sketch& after) {
  return habits.missing_neighbours(after) <= habits.missing_neighbours(before) &&
         (!habits.is_enclosed || !leaks(habits, after) || leaks(habits, before));
}

void keep_looks(const Habits& habits, const Sketch& before, Sketch& after) {
  // These are alike on a chequered floor too.
  constexpr std::array<Cell, 8> steps{{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}, {-2, 0}, {2, 0}, {0, -2}, {0, 2}}};
  for (int index = 0; index < after.size.area(); ++index) {
    Items& items = after.cells[index];
    if (items == before.cells[index]) continue;
    if (habits.play_alike(items, before.cells[index])) {
      items = before.cells[index];
    } else if (habits.is_floor(items)) {
      std::map<Items, int> votes{{items, 0}};
      for (const Cell step : steps) {
        const Cell cell{after.size.cell(index).row + step.row, after.size.cell(index).col + step.col};
        if (before.size.contains(cell) && habits.is_floor(before.at(cell))) ++votes[before.at(cell)];
      }
      items = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
    }
  }
}

double room_share(const Habits& habits, const Sketch& sketch) {
  const std::vector<bool> room = room_of(habits, sketch);
  return std::min(
      1.0, static_cast<double>(std::count(room.begin(), room.end(), true)) / inner_area(habits, sketch.size));
}

int clutter_of(const Habits& habits, const Sketch& sketch) {
  Board shapes{sketch.size, std::string(sketch.size.area(), ' ')};
  int pieces = 0;
  for (int index = 0; index < sketch.size.area(); ++index) {
    const bool is_terrain = habits.is_terrain(sketch.cells[index]);
    pieces += is_terrain ? 0 : 1;
    if (is_terrain && !habits.is_floor(sketch.cells[index])) shapes.tiles[index] = '#';
  }
  const double lacking_room =
      std::max(0.0, habits.usual_room - room_share(habits, sketch)) * inner_area(habits, sketch.size);
  return count_ragged_edges(shapes, "#") / 2 + 3 * pieces + static_cast<int>(5 * lacking_room);
}

Sketch without_spare_lines(const Habits& habits, Sketch sketch) {
  for (int side = 0; side < 2; ++side) {
    drop_spare_rows(habits, sketch);
    sketch = sketch.transposed();
  }
  return sketch;
}

}  // namespace levelsmith::puzzlescript
