#include <fmt/core.h>

#include <algorithm>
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

}  // namespace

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
