#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/core/random.hpp"
#include "engine/drawing/cell_shapes.hpp"
#include "games/snakebird/art/art.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird::art {

namespace {

struct Landscape {
  Colour soil, pebbles, soil_edge, grass, grass_edge, sea, foam, grid;
};

constexpr Landscape screen_landscape{{0xb07a4e}, {0x986440}, {0x6f452c}, {0x7ccb4a},
                                     {0x478f32}, {0x3a9fdc}, {0xe6f7ff}, {0x2a6f9e, 0.1}};
constexpr Landscape paper_landscape{{0xb9a794}, {0x9a8875}, ink,        {0xdcefc8},
                                    ink,        {0xe3f1fb}, {0x53677a}, {0x000000, 0.22}};

/// Decoration is a function of the cell, so that a board always looks the same.
Random decoration_at(Cell cell) {
  return Random(static_cast<std::uint64_t>(cell.row), static_cast<std::uint64_t>(cell.col));
}

char nearest_tile(const Board& board, Cell cell) {
  return board.at(
      {std::clamp(cell.row, 0, board.size.rows - 1), std::clamp(cell.col, 0, board.size.cols - 1)});
}

/// Ground at the edge runs on past it.
bool is_land(const Board& board, Cell cell) {
  return nearest_tile(board, cell) == ground;
}

void add_cloud(Path& path, Point at, double size) {
  path.rectangle({at.x - size, at.y, 2 * size, 0.5 * size}, 0.25 * size)
      .circle(at + Point{-0.3, 0.02} * size, 0.42 * size)
      .circle(at + Point{0.3, 0.1} * size, 0.32 * size);
}

Path hills(Size size, double height, double span, Random& random) {
  const double foot = size.rows + sea_depth;
  Point from{-1 - random.fraction() * span, size.rows - height / 2};
  Path path;
  path.move({from.x, foot}).line(from);
  for (bool rising = true; from.x < size.cols + margin; rising = !rising) {
    const double level = (rising ? 0.7 : 0.2) + 0.3 * random.fraction();
    const Point to{from.x + span * (0.7 + 0.6 * random.fraction()), size.rows - height * level};
    const double middle = (from.x + to.x) / 2;
    path.curve({middle, from.y}, {middle, to.y}, to);
    from = to;
  }
  return path.line({from.x, foot}).close();
}

void draw_sky(Canvas& canvas, const Board& board) {
  const Size size = board.size;
  Random random(static_cast<std::uint64_t>(std::ranges::count(board.tiles, ground)), size.area());
  canvas.fill(Path().rectangle(area_of(size).inset(-1)), {0xbfe6fb});
  Path clouds;
  const int cloud_count = 1 + size.cols / 4;
  for (int i = 0; i < cloud_count; ++i) {
    const double x = (i + 0.2 + 0.6 * random.fraction()) * size.cols / cloud_count;
    const double y = (0.04 + 0.2 * (i % 2) + 0.15 * random.fraction()) * size.rows;
    add_cloud(clouds, {x, y}, 0.7 + 0.5 * random.fraction());
  }
  canvas.fill(clouds, {0xe4f5fe});
  canvas.fill(hills(size, 0.5 * size.rows, 1.5 + size.rows * 0.22, random), {0xb1def6});
  canvas.fill(hills(size, 0.27 * size.rows, 1.2 + size.rows * 0.18, random), {0xa2d6f0});
}

void draw_soil(Canvas& canvas, const Board& board, const Landscape& colours) {
  const Path land = outline_of_cells(board.size, [&](Cell cell) { return is_land(board, cell); },
                                     {.corner_radius = 0.22, .inset = 0.02});
  // Soil that reached the picture's edge under the sea would bleed through there.
  const Placed above_sea_floor(canvas, {});
  canvas.clip(Path().rectangle({-1, -1, board.size.cols + 2.0, board.size.rows + 1.45}));
  canvas.shape(land, colours.soil, {colours.soil_edge, 0.05});
  Path pebbles;
  for (const Cell cell : board.cells_of(ground)) {
    Random random = decoration_at(cell);
    const double side = random.chance(0.5) ? 1 : -1;
    const Point big =
        centre_of(cell) + Point{side * (0.05 + 0.15 * random.fraction()), 0.24 * random.fraction()};
    const Point small =
        big + Point{-side * 0.36, is_land(board, neighbour(cell, Direction::up)) ? -0.3 : 0.06};
    pebbles.move(big - Point{0.06, 0}).line(big + Point{0.1 * random.fraction(), 0});
    if (random.chance(0.6)) pebbles.move(small).line(small);
  }
  canvas.stroke(pebbles, {colours.pebbles, 0.13});
}

/// A cap with a scalloped hem, over the cells from `first` up to `end`.
void add_turf(Path& path, Cell first, int end) {
  constexpr int scallops_per_cell = 3;
  constexpr double hem = 0.2;
  const double top = first.row - 0.01;
  const double left = first.col - 0.02;
  const double right = end + 0.02;
  path.move({left, top + hem}).bend({left, top}, {left + hem, top});
  path.line({right - hem, top}).bend({right, top}, {right, top + hem});
  const int scallops = (end - first.col) * scallops_per_cell;
  const double width = (right - left) / scallops;
  for (int i = 0; i < scallops; ++i) {
    const double x = right - i * width;
    const double depth = top + hem + (i % 2 == 0 ? 0.2 : 0.14);
    path.curve({x, depth}, {x - width, depth}, {x - width, top + hem});
  }
  path.close();
}

void draw_turf(Canvas& canvas, const Board& board, const Landscape& colours) {
  const auto is_lawn = [&](Cell cell) {
    return cell.col <= board.size.cols && is_land(board, cell) &&
           !is_land(board, neighbour(cell, Direction::up));
  };
  Path turf;
  for (int row = 0; row < board.size.rows; ++row) {
    for (int col = -1; col <= board.size.cols; ++col) {
      const Cell first{row, col};
      while (is_lawn({row, col})) ++col;
      if (col > first.col) add_turf(turf, first, col);
    }
  }
  canvas.shape(turf, colours.grass, {colours.grass_edge, 0.045});
}

void draw_plants(Canvas& canvas, const Board& board) {
  Path blades;
  Path petals;
  Path hearts;
  for (const Cell cell : board.cells_of(ground)) {
    if (cell.row == 0 || board.at(neighbour(cell, Direction::up)) != air) continue;
    Random random = decoration_at(cell);
    const Point root = corner_of(cell) + Point{0.25 + 0.5 * random.fraction(), 0};
    const double luck = random.fraction();
    if (luck < 0.4) {
      for (const double lean : {-0.09, 0.0, 0.09}) {
        blades.move(root + Point{lean / 2, 0}).line(root + Point{lean, std::abs(lean) / 2 - 0.14});
      }
    } else if (luck < 0.58) {
      const Point bloom = root + Point{0.02, -0.19};
      blades.move(root).line(bloom);
      for (int i = 0; i < 5; ++i) petals.polyline(std::array{bloom + polar(0.055, i * 0.2)});
      hearts.circle(bloom, 0.032);
    }
  }
  canvas.stroke(blades, {screen_landscape.grass_edge, 0.04});
  canvas.stroke(petals, {white, 0.075});
  canvas.fill(hearts, {0xf7b731});
}

void draw_sea(Canvas& canvas, Size size, const Landscape& colours) {
  const double surface = size.rows + 0.18;
  Path sea;
  sea.move({-1, surface + 2}).line({-1, surface});
  for (int col = -1; col <= size.cols; ++col) {
    sea.curve({col + 0.2, surface + 0.2}, {col + 0.8, surface + 0.2}, {col + 1.0, surface});
  }
  sea.line({size.cols + 1.0, surface + 2}).close();
  canvas.shape(sea, colours.sea, {colours.foam, 0.06});
}

/// Water at the edge runs on past it, to join the sea.
void draw_water(Canvas& canvas, const Board& board, const Landscape& colours) {
  const auto is_wet = [&](Cell cell) { return nearest_tile(board, cell) == water; };
  canvas.fill(outline_of_cells(board.size, is_wet, {.corner_radius = 0.15}), colours.sea);
  Path ripples;
  for (const Cell cell : board.cells_of(water)) {
    const Point left = corner_of(cell) + Point{0.2, 0.35};
    ripples.move(left).curve(left + Point{0.25, -0.2}, left + Point{0.35, 0.2}, left + Point{0.6, 0});
  }
  canvas.stroke(ripples, {colours.foam, 0.06});
}

/// The top and the sides block the way, so they must not look like more sky.
void draw_edges(Canvas& canvas, Size size, Medium medium) {
  const double right = size.cols;
  const double foot = size.rows + 1.0;
  const Path edges = Path().move({0, foot}).line({0, 0}).line({right, 0}).line({right, foot});
  if (medium == Medium::screen) {
    canvas.fill(
        Path(edges).line({right + 1, foot}).line({right + 1, -1}).line({-1, -1}).line({-1, foot}).close(),
        {0x5d86a6});
  }
  const Placed above_the_sea(canvas, {});
  canvas.clip(Path().rectangle({-1, -1, right + 2, size.rows + 1.3}));
  canvas.stroke(edges, {medium == Medium::screen ? Colour{0x3f6480} : ink, 0.06});
}

void draw_spikes_at(Canvas& canvas, const Board& board, Cell cell, Medium medium) {
  std::optional<Direction> pointing;
  for (const Direction way : {Direction::left, Direction::right, Direction::down, Direction::up}) {
    if (is_land(board, neighbour(cell, opposite(way)))) pointing = way;
  }
  const Placed placed(canvas,
                      {.origin = centre_of(cell), .turns = pointing ? index_of(*pointing) * 0.25 : 0});
  draw_spikes(canvas, pointing.has_value(), medium);
}

}  // namespace

void draw_scenery(Canvas& canvas, const Board& board, Medium medium) {
  const Landscape& colours = medium == Medium::screen ? screen_landscape : paper_landscape;
  if (medium == Medium::screen) draw_sky(canvas, board);
  canvas.stroke(grid_lines(board.size).rectangle(area_of(board.size)), {colours.grid, 0.025});
  for (const Cell cell : board.cells_of(spike)) draw_spikes_at(canvas, board, cell, medium);
  if (medium == Medium::screen) draw_plants(canvas, board);
  draw_soil(canvas, board, colours);
  draw_turf(canvas, board, colours);
  draw_edges(canvas, board.size, medium);
  draw_sea(canvas, board.size, colours);
  draw_water(canvas, board, colours);
  for (const Cell cell : board.cells_of(portal)) {
    const Placed placed(canvas, {centre_of(cell)});
    draw_portal(canvas);
  }
}

}  // namespace levelsmith::snakebird::art
