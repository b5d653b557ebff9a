#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/game/game.hpp"

namespace levelsmith {

inline constexpr std::string_view terrain_layer = "terrain";
inline constexpr std::string_view pieces_layer = "pieces";

/// A tile of a game's tile set in Tiled: a kind of ground, or a cell of a piece.
struct PaletteTile {
  /// Tiled's type, by which a map is read.
  std::string name;
  char ground = 0;
  std::optional<PieceKind> kind;
  int type = 0;
};

/// Maps that people keep rest on this order.
class Palette {
 public:
  explicit Palette(const Declaration& about);

  [[nodiscard]] const PaletteTile& of(char ground) const;
  [[nodiscard]] const PaletteTile& of(const Piece& piece) const;
  /// In any letter case; null if there is none.
  [[nodiscard]] const PaletteTile* named(std::string_view name) const;

  std::vector<PaletteTile> tiles;
};

}  // namespace levelsmith
