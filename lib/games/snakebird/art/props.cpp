#include <algorithm>
#include <array>

#include "engine/drawing/cell_shapes.hpp"
#include "games/snakebird/art/art.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird::art {

namespace {

void draw_stalk_and_leaf(Canvas& canvas, Point root) {
  canvas.stroke(Path().move(root).bend(root + Point{0, -0.1}, root + Point{-0.05, -0.17}),
                {{0x5d3a22}, 0.055});
  const Point base = root + Point{0.01, -0.06};
  const Point tip = root + Point{0.27, -0.17};
  canvas.shape(
      Path().move(base).bend(root + Point{0.07, -0.26}, tip).bend(root + Point{0.2, 0.02}, base).close(),
      {0x62bb3c}, {{0x2f7024}, 0.035});
}

void draw_apple(Canvas& canvas) {
  Path apple;
  apple.move({0, -0.2})
      .curve({0.28, -0.38}, {0.44, -0.1}, {0.34, 0.15})
      .curve({0.27, 0.35}, {0.12, 0.43}, {0, 0.36})
      .curve({-0.12, 0.43}, {-0.27, 0.35}, {-0.34, 0.15})
      .curve({-0.44, -0.1}, {-0.28, -0.38}, {0, -0.2});
  canvas.shape(apple.close(), {0xf0443c}, {{0x8f1f24}, 0.05});
  canvas.stroke(Path().arc({0, 0.05}, 0.25, 0.5, 0.6), {white.faded(0.7), 0.06});
  draw_stalk_and_leaf(canvas, {0, -0.2});
}

void draw_orange(Canvas& canvas) {
  canvas.shape(Path().circle({0, 0.06}, 0.33), {0xff9d23}, {{0xa8530c}, 0.05});
  canvas.fill(Path().circle({0.16, 0.16}, 0.02).circle({0.07, 0.24}, 0.02).circle({0.2, 0.05}, 0.02),
              {0xd3740f});
  canvas.stroke(Path().arc({0, 0.06}, 0.22, 0.5, 0.62), {white.faded(0.7), 0.06});
  draw_stalk_and_leaf(canvas, {0, -0.23});
}

void draw_grapes(Canvas& canvas) {
  draw_stalk_and_leaf(canvas, {0, -0.23});
  constexpr std::array<Point, 6> grapes{
      {{0, 0.28}, {-0.12, 0.09}, {0.12, 0.09}, {-0.23, -0.11}, {0.23, -0.11}, {0, -0.12}}};
  for (const Point grape : grapes) {
    canvas.shape(Path().circle(grape, 0.135), {0xb45ad6}, {{0x5f2582}, 0.04});
    canvas.fill(Path().circle(grape - Point{0.04, 0.04}, 0.03), white.faded(0.7));
  }
}

Path star(int points, double outer, double inner) {
  std::vector<Point> corners;
  corners.reserve(static_cast<std::size_t>(points) * 2);
  for (int i = 0; i < 2 * points; ++i)
    corners.push_back(polar(i % 2 == 0 ? outer : inner, i * 0.5 / points - 0.25));
  return Path().polyline(corners).close();
}

/// The links of a shortest spanning tree that join cells which do not touch.
Path block_struts(const Piece& block) {
  Path struts;
  std::vector<Cell> loose(block.cells.begin() + 1, block.cells.end());
  std::vector<Cell> nearest(loose.size(), block.cells.front());
  while (!loose.empty()) {
    std::size_t best = 0;
    for (std::size_t i = 1; i < loose.size(); ++i) {
      if (manhattan_distance(loose[i], nearest[i]) < manhattan_distance(loose[best], nearest[best])) best = i;
    }
    const Cell cell = loose[best];
    if (manhattan_distance(cell, nearest[best]) > 1)
      struts.move(centre_of(cell)).line(centre_of(nearest[best]));
    loose.erase(loose.begin() + static_cast<std::ptrdiff_t>(best));
    nearest.erase(nearest.begin() + static_cast<std::ptrdiff_t>(best));
    for (std::size_t i = 0; i < loose.size(); ++i) {
      if (manhattan_distance(loose[i], cell) < manhattan_distance(loose[i], nearest[i])) nearest[i] = cell;
    }
  }
  return struts;
}

}  // namespace

void draw_fruit(Canvas& canvas, Cell cell) {
  constexpr std::array kinds{draw_apple, draw_orange, draw_grapes};
  kinds[(cell.row * 2 + cell.col) % kinds.size()](canvas);
}

void draw_exit(Canvas& canvas, bool open) {
  constexpr std::array<Colour, 6> rainbow{
      {{0xff5d6c}, {0xffa53d}, {0xffe14d}, {0x62d66b}, {0x4db5ff}, {0xb27bff}}};
  const Placed placed(canvas, {.scale = open ? 1.08 : 0.88});
  if (open) canvas.fill(star(12, 0.64, 0.46), white.faded(0.8));
  canvas.shape(Path().circle({}, 0.45), white, {{0x4b3f72}, 0.05});
  for (std::size_t i = 0; i < rainbow.size(); ++i) {
    const double from = static_cast<double>(i) / rainbow.size();
    const double to = from + 1.0 / rainbow.size();
    Path vane;
    vane.arc({}, 0.39, from, to)
        .bend(polar(0.28, to - 0.14), {})
        .bend(polar(0.28, from - 0.14), polar(0.39, from));
    canvas.fill(vane.close(), rainbow[i].faded(open ? 1 : 0.6));
  }
  canvas.shape(star(5, 0.25, 0.115), white, {{0x4b3f72}, 0.035});
}

void draw_printed_exit(Canvas& canvas) {
  canvas.shape(Path().circle({}, 0.46), {0xfff6c9}, {ink, 0.08});
  canvas.fill(star(5, 0.37, 0.16), ink);
}

void draw_portal(Canvas& canvas) {
  canvas.fill(Path().circle({}, 0.52), {0x7a5cf0, 0.25});
  canvas.shape(Path().circle({}, 0.42), {0x33207a}, {{0x8f74ff}, 0.07});
  Path swirl;
  for (int arm = 0; arm < 3; ++arm) {
    const double turn = arm / 3.0;
    swirl.move(polar(0.05, turn))
        .curve(polar(0.24, turn + 0.03), polar(0.34, turn + 0.2), polar(0.3, turn + 0.36));
  }
  canvas.stroke(swirl, {{0x9df3ff}, 0.06});
}

void draw_spikes(Canvas& canvas, bool mounted, Medium medium) {
  const Pen edge{medium == Medium::screen ? Colour{0x39404f} : ink, 0.045};
  const Colour steel{medium == Medium::screen ? 0xe9eef5U : 0x6a6f7aU};
  const Colour shade{medium == Medium::screen ? 0x9aa6b8U : 0x3d414aU};
  if (!mounted) {
    canvas.shape(star(8, 0.47, 0.22), steel, edge);
    canvas.shape(Path().circle({}, 0.24), {0x667085}, edge);
    canvas.stroke(Path().arc({}, 0.14, 0.53, 0.7), {white.faded(0.6), 0.05});
    return;
  }
  for (const Point tip : {Point{-0.31, -0.2}, Point{0.31, -0.2}, Point{0, -0.42}}) {
    const Point foot{tip.x * 0.88, 0.42};
    const Path thorn = Path().polygon({foot - Point{0.18, 0}, tip, foot + Point{0.18, 0}});
    canvas.fill(thorn, steel);
    canvas.fill(Path().polygon({foot, tip, foot + Point{0.18, 0}}), shade);
    canvas.stroke(thorn, edge);
  }
  canvas.shape(Path().rectangle({-0.47, 0.36, 0.94, 0.2}, 0.06), {0x667085}, edge);
}

void draw_block(Canvas& canvas, const Piece& block, Medium medium) {
  constexpr std::array<std::pair<Colour, Colour>, 4> paints{{{{0xf2d49b}, {0x8a6428}},
                                                             {{0xc9bdf0}, {0x584594}},
                                                             {{0xa5e3d6}, {0x26766a}},
                                                             {{0xf5bcc8}, {0x9c425a}}}};
  const auto [face, screen_edge] = paints[block.id % paints.size()];
  const Colour edge = medium == Medium::screen ? screen_edge : ink;
  const Placed placed(canvas, {centre_of(block.cells.front()) * -1});
  const Path struts = block_struts(block);
  canvas.stroke(struts, {edge, 0.17});
  canvas.stroke(struts, {face, 0.08});

  Size reach;
  for (const Cell cell : block.cells)
    reach = {std::max(reach.rows, cell.row + 1), std::max(reach.cols, cell.col + 1)};
  const auto covers = [&](Cell cell) { return std::ranges::binary_search(block.cells, cell); };
  canvas.shape(outline_of_cells(reach, covers, {.corner_radius = 0.12, .inset = 0.05}), face, {edge, 0.06});
  Path panels;
  for (const Cell cell : block.cells) {
    const Point centre = centre_of(cell);
    panels.rectangle({centre.x - 0.26, centre.y - 0.26, 0.52, 0.52});
    panels.move(centre + Point{-0.26, 0.26}).line(centre + Point{0.26, -0.26});
    panels.move(centre + Point{-0.26, -0.26}).line(centre + Point{0.26, 0.26});
  }
  canvas.stroke(panels, {edge.faded(0.45), 0.045});
}

}  // namespace levelsmith::snakebird::art
