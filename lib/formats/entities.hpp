#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/game.hpp"

// A board as a game engine wants it: terrain, and the things that stand on it.
namespace levelsmith {

struct Entity {
  std::string_view noun;
  /// Of an actor or an object.
  std::optional<int> id;
  /// An actor's run from its front.
  std::vector<Cell> cells;
  /// One of these two is set, by how the board holds the entity.
  std::optional<PieceKind> piece;
  char tile = 0;
};

struct Layers {
  /// A character a cell.
  std::string terrain;
  std::vector<Entity> entities;
};

/// A player, a movable tile or one that faces some way.
bool is_entity(const Tile& tile);

Layers layers_of(const Game& game, const Board& board);

}  // namespace levelsmith
