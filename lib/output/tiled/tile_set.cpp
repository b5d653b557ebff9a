#include "engine/game/artist.hpp"
#include "engine/game/legend.hpp"
#include "formats/tiled/palette.hpp"
#include "output/pictures/picture.hpp"
#include "output/tiled/tiled.hpp"

namespace levelsmith {
namespace {

constexpr Cell shown_cell{2, 2};

/// An artist draws only boards, so the tile is cut out of a small room. What stands on terrain gets no
/// background.
void draw_palette_tile(Canvas& canvas, const Game& game, const PaletteTile& tile) {
  const Declaration& about = game.about();
  Board room = filled_board(about, {7, 5}, about.wall_tile());
  for (int row = 1; row <= 5; ++row) {
    for (int col = 1; col <= 3; ++col) put_tile(about, room, {row, col}, about.empty_tile());
  }
  if (tile.kind) {
    room.pieces.push_back({*tile.kind, 0, {shown_cell}, tile.type});
    room = put_together(about, std::move(room));
  } else {
    put_tile(about, room, shown_cell, tile.ground);
  }
  canvas.clip(Path().rectangle({0, 0, 1, 1}));
  const Placed placed(canvas, {{-shown_cell.col, -shown_cell.row}});
  if (!tile.kind) game.artist().draw_scenery(canvas, room, Medium::screen);
  game.artist().draw_action(canvas, {&room, &room}, Medium::screen);
}

}  // namespace

std::string tile_set_image(const Game& game) {
  const std::vector<PaletteTile> palette = Palette(game.about()).tiles;
  const auto draw = [&](Canvas& canvas) {
    double left = 0;
    for (const PaletteTile& tile : palette) {
      const Placed placed(canvas, {{left, 0}, tile_pixels});
      draw_palette_tile(canvas, game, tile);
      left += tile_pixels;
    }
  };
  return png_bytes({{static_cast<double>(palette.size() * tile_pixels), tile_pixels}, draw});
}

}  // namespace levelsmith
