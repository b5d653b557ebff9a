#pragma once

#include <optional>
#include <span>

#include "engine/game/declaration.hpp"

// Between a game's tiles and the one form that suits all games: plain ground, and pieces on top.
namespace levelsmith {

/// Every tile is plain ground. The items that tiles stood for follow the board's own pieces, in reading
/// order.
Board taken_apart(const Declaration& about, Board board);

/// The board as its game keeps it. Where that is in tiles, an item stays a piece only if no tile shows all
/// that its cell holds; the game cannot take such a board.
Board put_together(const Declaration& about, Board board);

/// The tile that shows just these items on that ground, in whatever order they come; null if none does.
const Tile* tile_showing(const Declaration& about, char ground, std::span<const int> items);

/// The tile that shows all that a cell holds; null if none does.
const Tile* tile_at(const Declaration& about, const Board& board, Cell cell);

/// Replaces the ground and the items of a cell.
void put_tile(const Declaration& about, Board& board, Cell cell, char tile);

/// All of one tile.
Board filled_board(const Declaration& about, Size size, char tile);

/// The way that a tile's item faces, if it turns with the board.
std::optional<Direction> facing_of(const Declaration& about, const Tile& tile);

/// The type of item, or the tile, that is the same but for facing that way. Any that faces no way stays.
int item_facing(const Declaration& about, int type, Direction way);
char tile_facing(const Declaration& about, const Tile& tile, Direction way);

}  // namespace levelsmith
