#include <algorithm>
#include <array>

#include "engine/drawing/cell_shapes.hpp"
#include "games/laser_maze/art/parts.hpp"
#include "games/laser_maze/laser_maze.hpp"

namespace levelsmith {

namespace laser_maze::art {

namespace {

struct Beam {
  Cell turret;
  Direction direction = Direction::up;
  std::vector<Cell> lit;
};

/// The beams after some more quarter turns.
std::vector<Beam> trace_beams(const Board& board, int turns_ahead) {
  std::vector<Beam> beams;
  for (const Direction facing : all_directions) {
    for (const Cell turret : board.cells_of(arrow_of(facing))) {
      Beam beam{turret, turned(facing, turns_ahead), {}};
      for (Cell cell = neighbour(turret, beam.direction);
           board.size.contains(cell) && is_open(board.at(cell)); cell = neighbour(cell, beam.direction)) {
        beam.lit.push_back(cell);
      }
      if (!beam.lit.empty()) beams.push_back(std::move(beam));
    }
  }
  return beams;
}

void draw_fire(Canvas& canvas, const Board& board, double strength) {
  if (strength <= 0) return;
  Path lines;
  std::vector<Placement> sparks;
  for (const Beam& beam : trace_beams(board, 0)) {
    // Only before the first move can the player be in line, and nothing fires then.
    if (std::ranges::any_of(beam.lit, [&](Cell cell) { return board.at(cell) == start; })) continue;
    const Point half_step = polar(0.5, turns_of(beam.direction));
    sparks.push_back({.origin = centre_of(beam.lit.back()) + half_step, .turns = turns_of(beam.direction)});
    lines.move(centre_of(beam.turret) + half_step).line(sparks.back().origin);
  }
  draw_beams(canvas, lines, strength);
  for (const Placement& spark : sparks) {
    const Placed placed(canvas, spark);
    draw_spark(canvas, strength);
  }
}

TextCell maze_glyph(char tile) {
  constexpr std::uint8_t dark = 234;
  constexpr std::array arrows{"▲ ", "► ", "▼ ", "◄ "};
  if (const auto facing = direction_of_arrow(tile)) return {arrows[index_of(*facing)], 231, 161};
  if (tile == wall) return {"  ", 60, 60};
  if (tile == start) return {"S ", 16, 51};
  if (tile == goal) return {"G ", 16, 84};
  return {"· ", 240, dark};
}

class LaserMazeArtist final : public Artist {
 public:
  using Artist::Artist;

  [[nodiscard]] Rect bounds(Size size) const override { return area_of(size).inset(-frame_width); }

  void draw_scenery(Canvas& canvas, const Board& board, Medium medium) const override {
    draw_hall(canvas, board, medium);
  }

  void draw_action(Canvas& canvas, const Moment& moment, Medium medium) const override {
    const Board& from = *moment.from;
    const Board& to = *moment.to;
    const double progress = moment.progress;
    const double turns_left = from.tiles == to.tiles ? 0 : (1 - progress) / 4;
    for (const Direction facing : all_directions) {
      for (const Cell cell : to.cells_of(arrow_of(facing))) {
        const Placed placed(canvas, {.origin = centre_of(cell), .turns = turns_of(facing) - turns_left});
        draw_turret(canvas, medium);
      }
    }
    if (medium == Medium::screen) draw_fire(canvas, to, turns_left == 0 ? 1 : progress * 4 - 3);
    const std::vector<Cell> origins = from.cells_of(start);
    const std::vector<Cell> targets = to.cells_of(start);
    for (std::size_t i = 0; i < std::min(origins.size(), targets.size()); ++i) {
      const Placed placed(canvas, {blend(centre_of(origins[i]), centre_of(targets[i]), progress)});
      draw_robot(canvas, medium);
    }
  }

  [[nodiscard]] std::vector<Sprite> sprites(const Board& /*board*/) const override {
    return {{"turret", [](Canvas& canvas) { draw_turret(canvas, Medium::screen); }},
            {"robot", [](Canvas& canvas) { draw_robot(canvas, Medium::screen); }},
            {"beam", [](Canvas& canvas) { draw_beams(canvas, Path().move({}).line({1, 0}), 1); }},
            {"spark", [](Canvas& canvas) { draw_spark(canvas, 1); }}};
  }

  [[nodiscard]] std::vector<std::string> picture_names() const override {
    return {"floor", "wall", "goal", "turret", "robot"};
  }

  [[nodiscard]] GameTheme theme() const override {
    return {.colours = {{"page", {0x10131f}}, {"accent", {0x4fe0d0}}}};
  }

  [[nodiscard]] std::vector<TextCell> glyphs(const Board& board, bool in_play) const override {
    std::vector<TextCell> result(board.tiles.size());
    std::ranges::transform(board.tiles, result.begin(), maze_glyph);
    if (!in_play) return result;
    for (const Beam& beam : trace_beams(board, 1)) {
      for (const Cell cell : beam.lit) {
        TextCell& glyph = result[board.size.index(cell)];
        glyph.text = board.at(cell) == floor ? "× " : std::string{board.at(cell), '!'};
        if (board.at(cell) == floor) glyph.foreground = 214;
        glyph.threatened = true;
      }
    }
    return result;
  }
};

}  // namespace

}  // namespace laser_maze::art

std::shared_ptr<const Artist> laser_maze::make_artist(const Game& game) {
  return std::make_shared<art::LaserMazeArtist>(game);
}

}  // namespace levelsmith
