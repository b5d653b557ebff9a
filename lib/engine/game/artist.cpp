#include "engine/game/artist.hpp"

#include <array>

#include "engine/drawing/cell_shapes.hpp"
#include "engine/game/legend.hpp"
#include "engine/game/notation.hpp"

namespace levelsmith {

namespace {

/// Round the origin. Tiles of one role differ in colour, and an arrow points its way.
void draw_tile(Canvas& canvas, const Declaration& about, const Tile& tile) {
  constexpr Pen outline{{0x27303f}, 0.05};
  constexpr std::array<Colour, 4> colours{{{0xe2574c}, {0xf2a93b}, {0x9b6fd0}, {0x3fb6b2}}};
  const Colour colour = colours[(&tile - about.tiles.data()) % colours.size()];
  const auto facing = facing_of(about, tile);
  const Placed placed(canvas, {.turns = facing ? turns_of(*facing) : 0});
  if (tile.role == Role::wall) {
    canvas.shape(Path().rectangle({-0.46, -0.46, 0.92, 0.92}, 0.14), {0x66738a}, outline);
  } else if (tile.role == Role::player) {
    canvas.shape(Path().circle({}, 0.34), {0x2f7de1}, outline);
    canvas.fill(Path().circle({-0.12, -0.06}, 0.06).circle({0.12, -0.06}, 0.06), white);
  } else if (tile.role == Role::goal) {
    canvas.shape(Path().polygon({{-0.18, -0.34}, {0.32, -0.14}, {-0.18, 0.06}}), {0x3cb55a}, outline);
    canvas.stroke(Path().move({-0.18, -0.34}).line({-0.18, 0.34}), outline);
  } else if (facing) {
    canvas.shape(Path().polygon({{-0.3, -0.3}, {0.34, 0}, {-0.3, 0.3}}), colour, outline);
  } else if (tile.role == Role::hazard) {
    canvas.shape(Path().circle({}, 0.33), outline.colour, {colour, 0.1});
  } else if (tile.role != Role::empty) {
    canvas.shape(Path().rectangle({-0.3, -0.3, 0.6, 0.6}, 0.08), colour, outline);
  }
}

}  // namespace

std::vector<RuleExample> Artist::rule_examples() const {
  std::vector<RuleExample> examples;
  for (const auto& [rows, text] : game_.about().rules) {
    BoardText drawn{{static_cast<int>(rows.size()), static_cast<int>(rows.front().size())}};
    for (const std::string_view row : rows) drawn.cells += row;
    Flaws ignored;
    examples.push_back({game_.notation().read(std::move(drawn), ignored), std::string(text)});
  }
  return examples;
}

Rect Artist::bounds(Size size) const {
  return area_of(size).inset(-0.15);
}

void Artist::draw_scenery(Canvas& canvas, const Board& board, Medium medium) const {
  canvas.fill(Path().rectangle(area_of(board.size).inset(-1)), {0x66738a});
  canvas.fill(Path().rectangle(area_of(board.size)), medium == Medium::paper ? white : Colour{0xe9f2f9});
  canvas.stroke(grid_lines(board.size), {black.faded(0.12), 0.025});
}

void Artist::draw_action(Canvas& canvas, const Moment& moment, Medium /*medium*/) const {
  for (const bool is_players_turn : {false, true}) {
    for (const Tile& tile : game_.about().tiles) {
      if ((tile.role == Role::player) != is_players_turn) continue;
      const std::vector<Cell> before = moment.from->cells_of(tile.character);
      for (const Cell cell : moment.to->cells_of(tile.character)) {
        const Cell from = is_players_turn && !before.empty() ? before.front() : cell;
        const Placed placed(canvas, {blend(centre_of(from), centre_of(cell), moment.progress)});
        draw_tile(canvas, game_.about(), tile);
      }
    }
  }
}

std::vector<Sprite> Artist::sprites(const Board& /*board*/) const {
  std::vector<Sprite> all;
  for (const Tile& tile : game_.about().tiles) {
    all.push_back(
        {{tile.character}, [this, &tile](Canvas& canvas) { draw_tile(canvas, game_.about(), tile); }});
  }
  return all;
}

std::vector<TextCell> Artist::glyphs(const Board& board, bool /*in_play*/) const {
  // By role.
  constexpr std::array<std::uint8_t, 7> backgrounds{254, 60, 33, 41, 215, 203, 183};
  std::vector<TextCell> cells;
  for (const char character : board.tiles) {
    const Tile* tile = game_.about().find_tile(character);
    cells.push_back(
        {{character, ' '}, 235, backgrounds[static_cast<int>(tile != nullptr ? tile->role : Role::other)]});
  }
  return cells;
}

}  // namespace levelsmith
