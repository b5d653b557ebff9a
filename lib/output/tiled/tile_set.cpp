#include "engine/game/artist.hpp"
#include "formats/entities.hpp"
#include "formats/tiled_palette.hpp"
#include "output/pictures/picture.hpp"
#include "output/tiled/tiled.hpp"

namespace levelsmith {
namespace {

constexpr Cell shown_cell{2, 2};

/// An artist draws only boards, so the tile is cut out of a small room. What stands on terrain gets no
/// background.
void draw_palette_tile(Canvas& canvas, const Game& game, const PaletteTile& tile) {
  const std::vector<Tile>& tiles = game.about().tiles;
  Board room{{7, 5}, std::string(35, tiles[1].character)};
  for (int row = 1; row <= 5; ++row) {
    for (int col = 1; col <= 3; ++col) room.at({row, col}) = tiles[0].character;
  }
  if (tile.piece) {
    room.pieces.push_back({*tile.piece, 0, {shown_cell}});
  } else {
    room.at(shown_cell) = tile.character;
  }
  canvas.clip(Path().rectangle({0, 0, 1, 1}));
  const Placed placed(canvas, {{-shown_cell.col, -shown_cell.row}});
  const Tile* declared = game.about().find_tile(tile.character);
  if (!tile.piece && (declared == nullptr || !is_entity(*declared)))
    game.artist().draw_scenery(canvas, room, Medium::screen);
  game.artist().draw_action(canvas, {&room, &room}, Medium::screen);
}

}  // namespace

std::string tile_set_image(const Game& game) {
  const std::vector<PaletteTile> palette = tiled_palette(game);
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
