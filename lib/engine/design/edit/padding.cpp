#include "engine/design/edit/padding.hpp"

#include "engine/game/designer.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/legend.hpp"

namespace levelsmith::generation {

Board without_piece(Board board, std::size_t piece) {
  board.pieces.erase(board.pieces.begin() + static_cast<std::ptrdiff_t>(piece));
  return board;
}

bool PaddingTest::is_padding(const Board& board, int length, std::size_t piece) {
  if (game_.designer().is_scenery(board, board.pieces[piece])) return false;
  // An item stays if no tile would show the rest of its cell.
  const Cell cell = board.pieces[piece].cells.front();
  if (board.pieces[piece].kind == PieceKind::item && tile_at(game_.about(), board, cell) != nullptr &&
      tile_at(game_.about(), without_piece(board, piece), cell) == nullptr)
    return false;
  if (board.pieces[piece].kind != PieceKind::actor) return length_of(without_piece(board, piece)) == length;
  if (board.count(PieceKind::actor) == 1) return false;
  const std::optional<int> alone = length_of({board.size, board.tiles, {board.pieces[piece]}});
  if (!alone) return false;
  const std::optional<int> others = length_of(without_piece(board, piece));
  return others && *others + *alone == length;
}

bool PaddingTest::could_be_wall(const Board& board, int length, std::size_t piece) {
  if (board.pieces[piece].kind != PieceKind::object) return false;
  const Declaration& about = game_.about();
  Board walled = without_piece(board, piece);
  for (const Cell cell : board.pieces[piece].cells) {
    if (board.at(cell) != about.empty_tile()) return false;
    walled.at(cell) = about.wall_tile();
  }
  return length_of(walled).value_or(length + 1) <= length;
}

int PaddingTest::count(const Board& board, int length) {
  int padding = 0;
  for (std::size_t piece = 0; piece < board.pieces.size(); ++piece)
    padding += is_padding(board, length, piece) || could_be_wall(board, length, piece) ? 1 : 0;
  const Inspector& inspector = game_.inspector();
  for (const Element& element : inspector.elements(board)) {
    const bool is_helpful_tile = element.is_aid && board.piece_at(element.cells.front()) == nullptr;
    if (is_helpful_tile && length_of(inspector.without(board, element)) == length) ++padding;
  }
  return padding;
}

std::optional<int> PaddingTest::length_of(const Board& board) {
  const Answer answer = solver_.solve(game_, board, budget_, Want::length);
  work_ += game_.designer().work_of_search(answer.reached);
  return answer.status == Status::solved ? std::optional(answer.length) : std::nullopt;
}

}  // namespace levelsmith::generation
