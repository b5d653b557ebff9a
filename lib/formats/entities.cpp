#include "formats/entities.hpp"

#include <algorithm>

namespace levelsmith {

bool is_entity(const Tile& tile) {
  return tile.role == Role::player || tile.role == Role::piece || direction_of_arrow(tile.character);
}

Layers layers_of(const Game& game, const Board& board) {
  const Declaration& about = game.about();
  Layers layers{board.tiles};
  for (const Piece& piece : board.pieces) {
    layers.entities.push_back({about.noun_of(piece.kind),
                               piece.kind == PieceKind::item ? std::nullopt : std::optional(piece.id),
                               {piece.cells.begin(), piece.cells.end()},
                               piece.kind});
  }
  for (int index = 0; index < board.size.area(); ++index) {
    char& ground = layers.terrain[index];
    const auto stack = std::ranges::find(about.stacks, ground, &Stack::character);
    const bool is_stack = stack != about.stacks.end();
    const Tile* top = about.find_tile(is_stack ? stack->top : ground);
    if (top == nullptr || !is_entity(*top)) continue;
    layers.entities.push_back({.noun = top->noun, .cells = {board.size.cell(index)}, .tile = top->character});
    ground = is_stack ? stack->bottom : about.tiles.front().character;
  }
  return layers;
}

}  // namespace levelsmith
