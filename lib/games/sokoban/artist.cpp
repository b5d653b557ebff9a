#include "engine/game/artist.hpp"

#include <algorithm>

#include "engine/drawing/cell_shapes.hpp"
#include "games/sokoban/room.hpp"

namespace levelsmith::sokoban {
namespace {

constexpr Colour ink{0x33261c};
constexpr Colour goal_green{0x2c8f5b};

// These three draw round the origin.

void draw_goal(Canvas& canvas, Medium medium) {
  const Colour colour = medium == Medium::paper ? ink : goal_green;
  canvas.shape(Path().circle({}, 0.27), colour.faded(0.16), {colour, 0.05});
  canvas.fill(Path().circle({}, 0.1), colour);
}

/// On a goal it shows the goal's mark, for those who cannot go by colour.
void draw_box(Canvas& canvas, bool is_on_goal, Medium medium) {
  const bool on_screen = medium == Medium::screen;
  const Colour frame{on_screen ? (is_on_goal ? 0x58bd83U : 0xe6ab55U) : 0xffffffU};
  const Colour planks{on_screen ? (is_on_goal ? goal_green.rgb : 0xc4843aU) : 0xffffffU};
  if (on_screen) canvas.fill(Path().rectangle({-0.38, -0.35, 0.82, 0.82}, 0.1), black.faded(0.22));
  canvas.shape(Path().rectangle({-0.41, -0.41, 0.82, 0.82}, 0.08), frame, {ink, 0.045});
  canvas.shape(Path().rectangle({-0.28, -0.28, 0.56, 0.56}), planks, {ink.faded(0.7), 0.03});
  if (is_on_goal) {
    canvas.stroke(Path().circle({}, 0.18), {on_screen ? white : ink, 0.05});
    canvas.fill(Path().circle({}, 0.075), on_screen ? white : ink);
    return;
  }
  const Path braces = Path().move({-0.24, -0.24}).line({0.24, 0.24}).move({0.24, -0.24}).line({-0.24, 0.24});
  canvas.stroke(braces, {ink.faded(0.7), 0.14});
  canvas.stroke(braces, {frame, 0.085});
}

void draw_player(Canvas& canvas, Medium medium) {
  const auto paint = [&](std::uint32_t rgb) { return medium == Medium::paper ? white : Colour{rgb}; };
  constexpr Pen edge{ink, 0.04};
  canvas.shape(Path().rectangle({-0.2, 0.3, 0.17, 0.12}, 0.05).rectangle({0.03, 0.3, 0.17, 0.12}, 0.05), ink,
               edge);
  canvas.shape(Path().circle({-0.28, 0.18}, 0.07).circle({0.28, 0.18}, 0.07), paint(0xf7cfa6), edge);
  canvas.shape(Path().rectangle({-0.23, -0.02, 0.46, 0.36}, 0.12),
               medium == Medium::paper ? ink : Colour{0x2f74d0}, edge);
  canvas.shape(Path().circle({0, -0.13}, 0.22), paint(0xf7cfa6), edge);
  canvas.shape(Path().arc({0, -0.2}, 0.23, 0.5, 1).close(), paint(0xffcd38), edge);
  canvas.stroke(Path().move({-0.29, -0.2}).line({0.29, -0.2}), {ink, 0.055});
  canvas.fill(Path().circle({-0.08, -0.08}, 0.032).circle({0.08, -0.08}, 0.032), ink);
}

/// What is shown of each cell. Wall that lies buried in wall is left out, as it is in published levels.
std::vector<Zone> shown_zones(const Board& board) {
  const Size size = board.size;
  std::vector<Zone> zones = zones_of(board);
  for (int index = 0; index < size.area(); ++index) {
    if (board.tiles[index] != wall) continue;
    const Cell cell = size.cell(index);
    bool is_seen = false;
    for (const Direction way : all_directions) {
      for (const Cell near : {neighbour(cell, way), neighbour(neighbour(cell, way), turned(way, 1))})
        is_seen |= size.contains(near) && board.at(near) != wall;
    }
    zones[index] = is_seen ? Zone::masonry : Zone::outside;
  }
  return zones;
}

/// Two courses to a cell, the lower one set off by half a brick.
Path brick_joints(Size size) {
  Path joints;
  for (int course = 0; course < 2 * size.rows; ++course) {
    const double top = course / 2.0;
    joints.move({0, top}).line({static_cast<double>(size.cols), top});
    for (int col = 0; col < size.cols; ++col) {
      const double left = col + (course % 2 == 0 ? 0.25 : 0.75);
      joints.move({left, top}).line({left, top + 0.5});
    }
  }
  return joints;
}

/// The cells of one board that hold what `has` looks for, and that do not on the other.
std::vector<Cell> only_in(const Board& board, const Board& other, bool (*has)(char)) {
  std::vector<Cell> cells;
  for (int index = 0; index < board.size.area(); ++index) {
    if (has(board.tiles[index]) && !has(other.tiles[index])) cells.push_back(board.size.cell(index));
  }
  return cells;
}

class SokobanArtist final : public Artist {
 public:
  using Artist::Artist;

  void draw_scenery(Canvas& canvas, const Board& board, Medium medium) const override {
    const bool on_screen = medium == Medium::screen;
    const Size size = board.size;
    const std::vector<Zone> zones = shown_zones(board);
    const auto is_in = [&](Cell cell, Zone zone) {
      return size.contains(cell) && zones[size.index(cell)] == zone;
    };
    const Path walls =
        outline_of_cells(size, [&](Cell cell) { return is_in(cell, Zone::masonry); }, {.corner_radius = 0.1});
    if (on_screen) canvas.fill(Path().rectangle(area_of(size).inset(-1)), {0x2b3442});
    for (int index = 0; index < size.area(); ++index) {
      const Cell cell = size.cell(index);
      if (is_in(cell, Zone::room) || is_in(cell, Zone::sealed)) {
        const Colour slab{(cell.row + cell.col) % 2 == 0 ? 0xf0e6d2U : 0xe9ddc5U};
        canvas.shape(Path().rectangle({corner_of(cell).x, corner_of(cell).y, 1, 1}), on_screen ? slab : white,
                     {{on_screen ? 0xdccdb0U : 0xc0c0c0U}, 0.025});
      }
      if (!has_goal(board.at(cell))) continue;
      const Placed placed(canvas, {centre_of(cell)});
      draw_goal(canvas, medium);
    }
    if (on_screen) {
      const Placed lowered(canvas, {{0.04, 0.08}});
      canvas.fill(walls, black.faded(0.22));
    }
    canvas.fill(walls, {on_screen ? 0xa85a46U : 0xb4b9c4U});
    if (on_screen) {
      const Placed clipped(canvas, {});
      canvas.clip(walls);
      canvas.stroke(brick_joints(size), {{0x874434}, 0.04});
    }
    canvas.stroke(walls, {ink, 0.05});
  }

  void draw_action(Canvas& canvas, const Moment& moment, Medium medium) const override {
    const Board& to = *moment.to;
    const auto place_of = [&](Cell cell, bool (*has)(char)) {
      const std::vector<Cell> left =
          has(moment.from->at(cell)) ? std::vector<Cell>() : only_in(*moment.from, to, has);
      return blend(centre_of(left.empty() ? cell : left.front()), centre_of(cell), moment.progress);
    };
    for (int index = 0; index < to.size.area(); ++index) {
      const char tile = to.tiles[index];
      if (!has_box(tile) && !has_player(tile)) continue;
      const Placed placed(canvas, {place_of(to.size.cell(index), has_box(tile) ? has_box : has_player)});
      if (has_box(tile)) draw_box(canvas, tile == box_on_goal, medium);
      if (has_player(tile)) draw_player(canvas, medium);
    }
  }

  [[nodiscard]] std::vector<Sprite> sprites(const Board& /*board*/) const override {
    return {{{box}, [](Canvas& canvas) { draw_box(canvas, false, Medium::screen); }},
            {{box_on_goal}, [](Canvas& canvas) { draw_box(canvas, true, Medium::screen); }},
            {{player}, [](Canvas& canvas) { draw_player(canvas, Medium::screen); }}};
  }

  [[nodiscard]] std::vector<std::string> picture_names() const override {
    return {"floor", "wall", "goal", "box", "box-on-goal", "player", "player-on-goal"};
  }

  [[nodiscard]] std::vector<SceneryPart> scenery_parts(const Board& board) const override {
    const std::vector<Zone> zones = shown_zones(board);
    std::vector<SceneryPart> parts = Artist::scenery_parts(board);
    std::erase_if(parts, [&](const SceneryPart& part) {
      return zones[board.size.index(part.cell)] == Zone::outside && part.name != "goal";
    });
    return parts;
  }

  [[nodiscard]] GameTheme theme() const override { return {.has_plain_backdrop = true}; }

  [[nodiscard]] std::vector<TextCell> glyphs(const Board& board, bool /*in_play*/) const override {
    const std::vector<Zone> zones = shown_zones(board);
    std::vector<TextCell> cells;
    for (std::size_t index = 0; index < zones.size(); ++index) {
      const char tile = board.tiles[index];
      const std::uint8_t ground = zones[index] == Zone::outside ? 236 : tile == wall ? 131 : 230;
      if (has_box(tile)) {
        cells.push_back(tile == box ? TextCell{"[]", 52, 214} : TextCell{"[*", 231, 29});
      } else if (has_player(tile)) {
        cells.push_back({tile == player ? "@ " : "@.", 231, 26});
      } else {
        cells.push_back({tile == goal ? "()" : "  ", 29, ground});
      }
    }
    return cells;
  }
};

}  // namespace

std::shared_ptr<const Artist> make_artist(const Game& game) {
  return std::make_shared<SokobanArtist>(game);
}

}  // namespace levelsmith::sokoban
