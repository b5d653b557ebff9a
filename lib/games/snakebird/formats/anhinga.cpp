#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/game/notation.hpp"
#include "games/snakebird/formats/formats.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

namespace {

bool is_at_position(const LinkScanner& text) {
  return text.peek() >= 'a' && text.peek() <= 'z';
}

/// Two letters in base 26, counting down each column.
Cell read_position(LinkScanner& text, Size size) {
  const LinkScanner start = text;
  int index = 0;
  for (int letters = 0; letters < 2; ++letters, text.advance()) {
    if (!is_at_position(text)) text.fail_expecting("a position of two small letters");
    index = index * 26 + (text.peek() - 'a');
  }
  if (index >= size.area()) start.fail("this position is outside the board");
  return {index % size.rows, index / size.rows};
}

void read_tile(LinkScanner& text, Board& board, char tile) {
  const LinkScanner start = text;
  const Cell cell = read_position(text, board.size);
  if (board.at(cell) == water && tile == spike) return;
  if (board.at(cell) != air && board.at(cell) != tile)
    start.fail(fmt::format("two tiles stand at {}", describe(cell)), "overlap");
  board.at(cell) = tile;
}

void read_piece(LinkScanner& text, Board& board, PieceKind kind, int id) {
  Piece piece{kind, id, {read_position(text, board.size)}};
  while (kind == block_piece && is_at_position(text)) piece.cells.push_back(read_position(text, board.size));
  for (; kind == bird_piece && !is_at_position(text); text.advance()) {
    const auto direction = direction_of_letter(text.peek());
    if (!direction) break;
    piece.cells.push_back(neighbour(piece.cells.back(), *direction));
    if (!board.size.contains(piece.cells.back())) text.fail("this step takes the snake off the board");
  }
  if (std::cmp_greater(board.pieces.size(), board.size.area()))
    text.fail("the link has more pieces than cells", "too-large");
  board.pieces.push_back(std::move(piece));
}

template <class Cells>
std::string positions_of(const Cells& cells, Size size) {
  std::vector<int> indices;
  indices.reserve(cells.size());
  for (const Cell cell : cells) indices.push_back(cell.col * size.rows + cell.row);
  std::ranges::sort(indices);
  std::string text;
  for (const int index : indices)
    text += {static_cast<char>('a' + index / 26), static_cast<char>('a' + index % 26)};
  return text;
}

}  // namespace

std::string anhinga_level(const Board& board) {
  const Size size = board.size;
  const auto tiles = [&](char tile) { return positions_of(board.cells_of(tile), size); };
  const std::size_t bottom = size.area() - size.cols;
  if (board.tiles.find(water) < bottom || board.tiles.find_first_not_of(water, bottom) != std::string::npos)
    throw InputError("an Anhinga link has water in all of its bottom row, and nowhere else");
  if (board.cells_of(exit).size() != 1) throw InputError("an Anhinga link has one exit");
  std::vector<Cell> fruit;
  std::string blocks;
  std::string birds;
  for (const Piece& piece : board.pieces) {
    if (piece.kind == fruit_piece) fruit.push_back(piece.cells.front());
    if (piece.kind == block_piece) blocks += 'B' + positions_of(piece.cells, size);
    if (piece.kind != bird_piece) continue;
    birds += 'S' + positions_of(std::array{piece.cells.front()}, size);
    for (std::size_t i = 1; i < piece.cells.size(); ++i)
      birds += "URDL"[index_of(direction_between(piece.cells[i - 1], piece.cells[i]))];
  }
  return fmt::format("{}b{}E{}G{}K{}F{}{}{}{}{}", size.cols, size.rows, tiles(exit), tiles(ground),
                     tiles(spike), positions_of(fruit, size), tiles(portal).empty() ? "" : "P", tiles(portal),
                     blocks, birds);
}

Board read_anhinga_level(std::string_view link) {
  LinkScanner text(link, false);
  const LinkScanner start = text;
  const int cols = text.number("the width");
  text.expect("b");
  Board board = start.empty_board({text.number("the height"), cols});
  std::fill(board.tiles.end() - cols, board.tiles.end(), water);
  text.expect("E");
  read_tile(text, board, exit);
  text.expect("G");
  while (is_at_position(text)) read_tile(text, board, ground);
  text.expect("K");
  while (is_at_position(text)) read_tile(text, board, spike);
  text.expect("F");
  while (is_at_position(text)) read_piece(text, board, fruit_piece, 0);
  if (text.take("P")) {
    read_tile(text, board, portal);
    read_tile(text, board, portal);
  }
  for (int id = 0; text.take("B"); ++id) read_piece(text, board, block_piece, id);
  for (int id = 0; text.take("S"); ++id) read_piece(text, board, bird_piece, id);
  if (!text.at_end()) text.fail_expecting("a snake, 'S', or the end of the link");
  board.sort_pieces();
  return board;
}

}  // namespace levelsmith::snakebird
