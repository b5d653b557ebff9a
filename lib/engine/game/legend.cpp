#include "engine/game/legend.hpp"

#include <algorithm>
#include <map>

namespace levelsmith {

Board taken_apart(const Declaration& about, Board board) {
  for (int index = 0; index < board.size.area(); ++index) {
    const Tile* tile = about.find_tile(board.tiles[index]);
    if (tile == nullptr || tile->items.empty()) continue;
    board.tiles[index] = about.ground_of(*tile);
    for (const int type : tile->items) board.pieces.push_back(item_at(board.size.cell(index), type));
  }
  return board;
}

Board put_together(const Declaration& about, Board board) {
  if (about.keeps_items_in_tiles) {
    std::map<Cell, std::vector<int>> items;
    for (const Piece& piece : board.pieces) {
      if (piece.kind == PieceKind::item) items[piece.cells.front()].push_back(piece.type);
    }
    for (auto& [cell, types] : items) {
      const Tile* tile = tile_showing(about, board.at(cell), types);
      if (tile == nullptr) continue;
      board.at(cell) = tile->character;
      types.clear();
    }
    std::erase_if(board.pieces, [&](const Piece& piece) {
      return piece.kind == PieceKind::item && items[piece.cells.front()].empty();
    });
  }
  board.sort_pieces();
  return board;
}

const Tile* tile_showing(const Declaration& about, char ground, std::span<const int> items) {
  if (items.empty()) return about.find_tile(ground);
  const auto found = std::ranges::find_if(about.tiles, [&](const Tile& tile) {
    return std::ranges::is_permutation(tile.items, items) && about.ground_of(tile) == ground;
  });
  return found == about.tiles.end() ? nullptr : &*found;
}

const Tile* tile_at(const Declaration& about, const Board& board, Cell cell) {
  boost::container::small_vector<int, 8> items;
  for (const Piece& piece : board.pieces) {
    if (std::ranges::find(piece.cells, cell) == piece.cells.end()) continue;
    if (piece.kind != PieceKind::item) return nullptr;
    items.push_back(piece.type);
  }
  return tile_showing(about, board.at(cell), {items.data(), items.size()});
}

void put_tile(const Declaration& about, Board& board, Cell cell, char tile) {
  board.at(cell) = tile;
  if (about.keeps_items_in_tiles) return;
  std::erase_if(board.pieces, [&](const Piece& piece) {
    return piece.kind == PieceKind::item && piece.cells.front() == cell;
  });
  const Tile* declared = about.find_tile(tile);
  if (declared == nullptr || declared->items.empty()) return;
  board.at(cell) = about.ground_of(*declared);
  for (const int type : declared->items) board.pieces.push_back(item_at(cell, type));
  board.sort_pieces();
}

Board filled_board(const Declaration& about, Size size, char tile) {
  return put_together(about, taken_apart(about, {size, std::string(size.area(), tile)}));
}

std::optional<Direction> facing_of(const Declaration& about, const Tile& tile) {
  return tile.items.size() == 1 ? about.items[tile.items.front()].facing : std::nullopt;
}

int item_facing(const Declaration& about, int type, Direction way) {
  const auto found = std::ranges::find_if(about.items, [&](const PieceType& other) {
    return other.facing == way && other.noun == about.items[type].noun;
  });
  return found == about.items.end() ? type : static_cast<int>(found - about.items.begin());
}

char tile_facing(const Declaration& about, const Tile& tile, Direction way) {
  if (!facing_of(about, tile)) return tile.character;
  const int type = item_facing(about, tile.items.front(), way);
  return tile_showing(about, about.ground_of(tile), {&type, 1})->character;
}

}  // namespace levelsmith
