#include "games/laser_maze/art/parts.hpp"

#include "engine/drawing/cell_shapes.hpp"
#include "games/laser_maze/laser_maze.hpp"

namespace levelsmith::laser_maze::art {

namespace {

constexpr Colour maze_ink{0x20242e};
constexpr Colour laser_red{0xff2e55};

/// Past this many cells a floor tile is too small to see.
constexpr int most_tiled_cells = 10'000;

void draw_floor(Canvas& canvas, Size size) {
  canvas.fill(Path().rectangle(area_of(size).inset(-1)), {0x141a2e});
  if (size.area() > most_tiled_cells) return;
  Path tiles;
  for (int index = 0; index < size.area(); ++index) {
    const Cell cell = size.cell(index);
    if ((cell.row + cell.col) % 2 == 0) tiles.rectangle({corner_of(cell).x, corner_of(cell).y, 1, 1});
  }
  canvas.fill(tiles, {0x19213a});
  canvas.stroke(grid_lines(size), {{0x232d4d}, 0.03});
}

void draw_walls(Canvas& canvas, const Board& board, Medium medium) {
  const auto is_wall = [&](Cell cell) { return !board.size.contains(cell) || board.at(cell) == wall; };
  const Path walls = outline_of_cells(board.size, is_wall, {.corner_radius = 0.16, .inset = 0.02});
  if (medium == Medium::paper) {
    canvas.shape(walls, {0xb4b9c4}, {maze_ink, 0.05});
    return;
  }
  {
    const Placed lowered(canvas, {{0.04, 0.1}});
    canvas.fill(walls, black.faded(0.4));
  }
  canvas.shape(walls, {0x56658f}, {{0x7d8fc0}, 0.04});
  canvas.fill(outline_of_cells(board.size, is_wall, {.corner_radius = 0.08, .inset = 0.15}), {0x46537a});
}

void draw_goal(Canvas& canvas, Medium medium) {
  const bool on_screen = medium == Medium::screen;
  const Colour line = on_screen ? Colour{0x5cf2a0} : maze_ink;
  if (on_screen) canvas.fill(Path().rectangle({-0.52, -0.52, 1.04, 1.04}, 0.24), line.faded(0.16));
  canvas.shape(Path().rectangle({-0.41, -0.41, 0.82, 0.82}, 0.16), {on_screen ? 0x12563fU : 0xd6f5dfU},
               {line, 0.05});
  constexpr double square = 0.135;
  const Rect flag{-0.18, -0.26, 3 * square, 2 * square};
  Path checks;
  for (const Point at : {Point{0, 0}, Point{2, 0}, Point{1, 1}}) {
    checks.rectangle({flag.x + at.x * square, flag.y + at.y * square, square, square});
  }
  const Colour cloth = on_screen ? white : maze_ink;
  canvas.fill(checks, cloth);
  canvas.stroke(Path().rectangle(flag), {cloth, 0.03});
  canvas.stroke(Path().move({flag.x, flag.y}).line({flag.x, 0.27}), {cloth, 0.055});
}

}  // namespace

void draw_hall(Canvas& canvas, const Board& board, Medium medium) {
  if (medium == Medium::screen) {
    draw_floor(canvas, board.size);
  } else {
    canvas.stroke(grid_lines(board.size), {black.faded(0.25), 0.025});
  }
  draw_walls(canvas, board, medium);
  for (const Cell cell : board.cells_of(goal)) {
    const Placed placed(canvas, {centre_of(cell)});
    draw_goal(canvas, medium);
  }
}

void draw_turret(Canvas& canvas, Medium medium) {
  if (medium == Medium::paper) {
    canvas.shape(Path().circle({}, 0.42), maze_ink, {maze_ink, 0.04});
    canvas.fill(Path().polygon(
                    {{-0.27, -0.08}, {0, -0.08}, {0, -0.25}, {0.35, 0}, {0, 0.25}, {0, 0.08}, {-0.27, 0.08}}),
                white);
    return;
  }
  const Pen edge{{0x0b0f1d}, 0.04};
  canvas.shape(Path().circle({}, 0.42), {0x39436a}, {{0x8593c2}, 0.04});
  // An arrow round the rim shows which way the turret turns.
  canvas.stroke(Path().arc({}, 0.33, 0.16, 0.76), {{0xffb547}, 0.04});
  canvas.fill(Path().polygon({polar(0.25, 0.75), polar(0.41, 0.75), polar(0.33, 0.83)}), {0xffb547});
  canvas.shape(Path().rectangle({0, -0.1, 0.44, 0.2}), {0xb8c2dd}, edge);
  canvas.shape(Path().rectangle({0.36, -0.135, 0.14, 0.27}, 0.04), laser_red, edge);
  canvas.shape(Path().circle({}, 0.22), {0xe4e9f7}, edge);
  canvas.fill(Path().circle({}, 0.11), laser_red);
  canvas.fill(Path().circle({-0.035, -0.035}, 0.035), white);
}

void draw_robot(Canvas& canvas, Medium medium) {
  const bool on_screen = medium == Medium::screen;
  const Colour shell{on_screen ? 0x4fe0f0U : 0xffffffU};
  const Pen edge{on_screen ? Colour{0x0a3442} : maze_ink, 0.05};
  if (on_screen) canvas.fill(Path().circle({}, 0.52), shell.faded(0.16));
  canvas.stroke(Path().move({0, -0.2}).line({0, -0.36}), {on_screen ? shell : maze_ink, 0.05});
  canvas.shape(Path().circle({0, -0.39}, 0.06), {0xffd34d}, {edge.colour, 0.025});
  canvas.shape(Path().rectangle({-0.25, 0.22, 0.18, 0.19}, 0.06).rectangle({0.07, 0.22, 0.18, 0.19}, 0.06),
               shell, edge);
  canvas.shape(Path().rectangle({-0.36, -0.27, 0.72, 0.58}, 0.22), shell, edge);
  canvas.fill(Path().rectangle({-0.26, -0.15, 0.52, 0.3}, 0.14), edge.colour);
  canvas.fill(Path().ellipse({-0.11, 0}, 0.05, 0.075).ellipse({0.11, 0}, 0.05, 0.075), white);
}

void draw_beams(Canvas& canvas, const Path& beams, double strength) {
  canvas.stroke(beams, {laser_red.faded(0.12 * strength), 0.44});
  canvas.stroke(beams, {laser_red.faded(0.25 * strength), 0.24});
  canvas.stroke(beams, {laser_red.faded(strength), 0.11});
  canvas.stroke(beams, {{0xffe3e8, strength}, 0.04});
}

void draw_spark(Canvas& canvas, double strength) {
  canvas.fill(Path().circle({}, 0.2), laser_red.faded(0.4 * strength));
  Path rays;
  for (const double turns : {0.32, 0.42, 0.58, 0.68}) rays.move(polar(0.14, turns)).line(polar(0.25, turns));
  canvas.stroke(rays, {{0xffd9a0, strength}, 0.03});
  canvas.fill(Path().circle({}, 0.085), white.faded(strength));
}

}  // namespace levelsmith::laser_maze::art
