#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/game/game.hpp"

namespace levelsmith {

inline constexpr std::string_view terrain_layer = "terrain";
inline constexpr std::string_view pieces_layer = "pieces";

/// A tile of a game's tile set in Tiled: a tile of the game, or a cell of one of its pieces.
struct PaletteTile {
  /// Tiled's type, by which a map is read.
  std::string type;
  char character = 0;
  std::optional<PieceKind> piece;
};

/// The empty tile comes first. Stacks are left out, as they are an object on a tile.
std::vector<PaletteTile> tiled_palette(const Game& game);

}  // namespace levelsmith
