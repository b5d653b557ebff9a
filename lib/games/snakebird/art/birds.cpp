#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/drawing/cell_shapes.hpp"
#include "games/snakebird/art/art.hpp"

namespace levelsmith::snakebird::art {

namespace {

/// Birds differ in crest and markings as well as in colour.
struct Plumage {
  Colour body, edge, markings;
  int pattern = 0;
  int crest = 0;
};

Plumage plumage_of(int id, Medium medium) {
  constexpr std::array<std::array<std::uint32_t, 3>, 4> paints{{{0xf4524d, 0x8c1f2b, 0xffb3a1},
                                                                {0x3cbf62, 0x17623a, 0xc3f5a8},
                                                                {0x3f8cf4, 0x1c3f8f, 0xb7deff},
                                                                {0xffcf3a, 0x94600c, 0xd98c14}}};
  const auto [body, edge, markings] = paints[id % 4];
  const int pattern = (id + id / 4) % 4;
  const int crest = (id + id / 4 * 2) % 4;
  if (medium == Medium::screen) return {{body}, {edge}, {markings}, pattern, crest};
  constexpr std::array<std::uint32_t, 4> tints{0xffc4bb, 0xc4efc4, 0xc2dcff, 0xfff0b0};
  return {{tints[id % 4]}, ink, {edge}, pattern, crest};
}

void draw_feather(Canvas& canvas, const Plumage& plumage, Point root, double turns, double length) {
  const Placed placed(canvas, {.origin = root, .turns = turns});
  Path feather;
  feather.move({})
      .curve({length / 2, -0.1}, {length, -0.14}, {length, 0})
      .curve({length, 0.14}, {length / 2, 0.1}, {});
  canvas.shape(feather.close(), plumage.body, {plumage.edge, 0.05});
}

void draw_tail(Canvas& canvas, const Plumage& plumage) {
  for (const double turns : {0.49, 0.62, 0.555}) draw_feather(canvas, plumage, {-0.14, 0}, turns, 0.5);
}

void draw_crest(Canvas& canvas, const Plumage& plumage) {
  if (plumage.crest == 0) {
    for (const double turns : {0.63, 0.79, 0.71}) draw_feather(canvas, plumage, {0, -0.2}, turns, 0.44);
  } else if (plumage.crest == 1) {
    canvas.stroke(Path().move({-0.04, -0.36}).bend({-0.1, -0.6}, {0.1, -0.6}), {plumage.edge, 0.055});
    canvas.shape(Path().circle({0.14, -0.58}, 0.085), plumage.markings, {plumage.edge, 0.05});
  } else if (plumage.crest == 2) {
    const Path quiff = Path().polygon({{-0.25, -0.25},
                                       {-0.42, -0.52},
                                       {-0.18, -0.47},
                                       {-0.2, -0.66},
                                       {0.02, -0.52},
                                       {0.08, -0.64},
                                       {0.22, -0.3}});
    canvas.shape(quiff, plumage.body, {plumage.edge, 0.05});
  } else {
    for (const double side : {-1, 1})
      draw_feather(canvas, plumage, {side * 0.1, -0.24}, 0.75 + side * 0.06, 0.4);
  }
}

void draw_trunk(Canvas& canvas, const Plumage& plumage, const Path& spine) {
  canvas.stroke(spine, {plumage.edge, 0.92});
  canvas.stroke(spine, {plumage.body, 0.81});
}

/// One to a cell, so that a bird's length can be counted.
void draw_marking(Canvas& canvas, const Plumage& plumage) {
  Path path;
  if (plumage.pattern == 0) {
    for (const double x : {-0.12, 0.1})
      path.move({x - 0.07, -0.17}).line({x + 0.07, 0}).line({x - 0.07, 0.17});
    canvas.stroke(path, {plumage.markings, 0.08});
  } else if (plumage.pattern == 1) {
    for (const double turns : {0.0, 1.0 / 3, 2.0 / 3}) path.circle(polar(0.15, turns), 0.08);
    canvas.fill(path, plumage.markings);
  } else if (plumage.pattern == 2) {
    for (const double y : {-0.15, 0.0, 0.15})
      path.move({std::abs(y) / 2 - 0.19, y}).line({0.19 - std::abs(y) / 2, y});
    canvas.stroke(path, {plumage.markings, 0.075});
  } else {
    canvas.fill(path.polygon({{0.24, 0}, {0, 0.18}, {-0.24, 0}, {0, -0.18}}), plumage.markings);
  }
}

void draw_wing(Canvas& canvas, const Plumage& plumage) {
  Path wing;
  wing.move({0.27, -0.04})
      .curve({0.25, -0.24}, {-0.05, -0.2}, {-0.33, -0.18})
      .bend({-0.34, -0.04}, {-0.19, -0.02})
      .bend({-0.3, 0.11}, {-0.08, 0.11})
      .bend({-0.12, 0.24}, {0.06, 0.21})
      .bend({0.28, 0.17}, {0.27, -0.04});
  canvas.shape(wing.close(), white.faded(0.3), {plumage.edge, 0.045});
}

void draw_face(Canvas& canvas, const Plumage& plumage) {
  for (const Point eye : {Point{0.24, -0.15}, Point{-0.02, -0.12}}) {
    canvas.shape(Path().ellipse(eye, 0.145, 0.165), white, {plumage.edge, 0.035});
    canvas.fill(Path().ellipse(eye + Point{0.045, 0.01}, 0.07, 0.085), ink);
    canvas.fill(Path().circle(eye + Point{0.025, -0.025}, 0.025), white);
  }
  const Pen edge{{0x8a4a0b}, 0.04};
  canvas.shape(Path().move({0.17, 0.14}).line({0.5, 0.17}).bend({0.36, 0.33}, {0.2, 0.26}).close(),
               {0xf08414}, edge);
  canvas.shape(Path().move({0.15, 0.16}).curve({0.17, -0.06}, {0.48, -0.02}, {0.62, 0.17}).close(),
               {0xffb02e}, edge);
}

/// Where each cell of a bird is, and which way it faces. One that last went left is flipped, to stay upright.
std::vector<Placement> poses_of(const Piece& from, const Piece& to, double progress) {
  std::vector<Placement> poses(to.cells.size());
  bool flipped = false;
  for (std::size_t i = to.cells.size(); i-- > 0;) {
    const Cell origin = from.cells[std::min(i, from.cells.size() - 1)];
    Direction facing = Direction::right;
    if (to.cells.size() > 1) {
      const std::size_t behind = std::max<std::size_t>(i, 1);
      facing = direction_between(to.cells[behind], to.cells[behind - 1]);
    }
    if (facing == Direction::left || facing == Direction::right) flipped = facing == Direction::left;
    poses[i] = {blend(centre_of(origin), centre_of(to.cells[i]), progress), 1, turns_of(facing), flipped};
  }
  return poses;
}

void draw_posed_bird(Canvas& canvas, const Piece& from, const Piece& to, double progress, Medium medium) {
  const Plumage plumage = plumage_of(to.id, medium);
  const std::vector<Placement> poses = poses_of(from, to, progress);
  const bool slithers = to.cells.size() > 1 && to.cells[1] == from.cells[0] &&
                        std::equal(to.cells.begin() + 1, to.cells.end(), from.cells.begin());
  std::vector<Point> spine;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    // A bird that slithers keeps to the corners of its track.
    if (slithers && i > 0) spine.push_back(centre_of(to.cells[i]));
    spine.push_back(poses[i].origin);
  }
  const auto draw_at = [&](const Placement& pose, auto part) {
    const Placed placed(canvas, pose);
    part(canvas, plumage);
  };
  draw_at(poses.back(), draw_tail);
  draw_at(poses.front(), draw_crest);
  draw_trunk(canvas, plumage, Path().polyline(spine));
  for (std::size_t i = 1; i < poses.size(); ++i) draw_at(poses[i], i == 1 ? draw_wing : draw_marking);
  draw_at(poses.front(), draw_face);
}

void draw_shrunken_bird(Canvas& canvas, const Piece& bird, double scale, Medium medium) {
  if (scale < 0.05) return;
  const Placed placed(canvas, {centre_of(bird.cells.front()) * (1 - scale), scale});
  draw_posed_bird(canvas, bird, bird, 1, medium);
}

}  // namespace

void draw_bird(Canvas& canvas, const Piece& from, const Piece* to, double progress, Medium medium) {
  if (to == nullptr) {
    draw_shrunken_bird(canvas, from, 1 - progress, medium);
  } else if (manhattan_distance(from.cells.front(), to->cells.front()) > 1) {
    draw_shrunken_bird(canvas, progress < 0.5 ? from : *to, std::abs(1 - 2 * progress), medium);
  } else {
    draw_posed_bird(canvas, from, *to, progress, medium);
  }
}

void add_bird_sprites(int id, std::vector<Sprite>& sprites) {
  const auto add = [&](std::string_view name, auto part) {
    sprites.push_back({fmt::format("{}-{}", name, id),
                       [id, part](Canvas& canvas) { part(canvas, plumage_of(id, Medium::screen)); }});
  };
  add("tail", draw_tail);
  add("crest", draw_crest);
  add("trunk",
      [](Canvas& canvas, const Plumage& plumage) { draw_trunk(canvas, plumage, Path().move({}).line({})); });
  add("wing", draw_wing);
  add("marking", draw_marking);
  add("face", draw_face);
}

}  // namespace levelsmith::snakebird::art
