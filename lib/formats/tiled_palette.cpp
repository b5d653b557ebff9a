#include "formats/tiled_palette.hpp"

#include <algorithm>

namespace levelsmith {

std::vector<PaletteTile> tiled_palette(const Game& game) {
  const Declaration& about = game.about();
  std::vector<PaletteTile> palette;
  for (const std::vector<Tile>* tiles : {&about.tiles, &about.rare_tiles}) {
    for (const Tile& tile : *tiles) {
      if (std::ranges::count(about.stacks, tile.character, &Stack::character) == 0 &&
          std::ranges::count(about.piece_nouns, tile.noun) == 0)
        palette.push_back({tile.description(), tile.character});
    }
  }
  for (std::size_t kind = 0; kind < about.piece_nouns.size(); ++kind)
    palette.push_back({std::string(about.piece_nouns[kind]), 0, static_cast<PieceKind>(kind)});
  return palette;
}

}  // namespace levelsmith
