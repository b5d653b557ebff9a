#include "formats/tiled/palette.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith {

Palette::Palette(const Declaration& about) {
  const auto add_piece = [&](PieceKind kind, int type) {
    tiles.push_back({about.types_of(kind)[type].description(), 0, kind, type});
  };
  for (const Tile& tile : about.tiles) {
    if (tile.items.empty()) {
      tiles.push_back({tile.noun, tile.character});
    } else if (about.keeps_items_in_tiles && tile.items.size() == 1 &&
               about.ground_of(tile) == about.empty_tile()) {
      add_piece(PieceKind::item, tile.items.front());
    }
  }
  for (const PieceKind kind : {PieceKind::actor, PieceKind::object, PieceKind::item}) {
    if (kind == PieceKind::item && about.keeps_items_in_tiles) continue;
    for (int type = 0; type < std::ssize(about.types_of(kind)); ++type) add_piece(kind, type);
  }
  // A map is read by these names, and a game may call its bare ground after the item that fills it in.
  for (PaletteTile& tile : tiles) {
    if (!tile.kind && std::ranges::count(tiles, tile.name, &PaletteTile::name) > 1)
      tile.name = "bare " + tile.name;
  }
}

const PaletteTile& Palette::of(char ground) const {
  const auto found = std::ranges::find(tiles, ground, &PaletteTile::ground);
  if (found == tiles.end()) throw InputError(fmt::format("the map's tile set has no '{}'", ground));
  return *found;
}

const PaletteTile& Palette::of(const Piece& piece) const {
  const auto found = std::ranges::find_if(
      tiles, [&](const PaletteTile& tile) { return tile.kind == piece.kind && tile.type == piece.type; });
  if (found == tiles.end()) throw InputError("the map's tile set lacks one of the pieces");
  return *found;
}

const PaletteTile* Palette::named(std::string_view name) const {
  const auto found = std::ranges::find(tiles, lower_case(name),
                                       [](const PaletteTile& tile) { return lower_case(tile.name); });
  return found != tiles.end() ? &*found : nullptr;
}

}  // namespace levelsmith
