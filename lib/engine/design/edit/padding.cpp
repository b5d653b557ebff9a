#include "engine/design/edit/padding.hpp"

#include "engine/game/designer.hpp"
#include "engine/game/inspector.hpp"

namespace levelsmith::generation {

Board without_piece(Board board, std::size_t piece) {
  board.pieces.erase(board.pieces.begin() + static_cast<std::ptrdiff_t>(piece));
  return board;
}

bool PaddingTest::is_padding(const Board& board, int length, std::size_t piece) {
  if (game_.designer().is_scenery(board, board.pieces[piece])) return false;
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

int PaddingTest::strip(Board& board, int length, const BoardSpec& spec) {
  const auto is_asked_for = [&](int type) {
    return std::ranges::any_of(spec.item_counts, [&](const auto& bound) {
      return bound.first == type && bound.second.low >= std::ranges::count(board.pieces, type, &Piece::type);
    });
  };
  int spared = 0;
  // One removal can leave another piece idle, so it goes round until all have been tried since the last.
  for (std::size_t piece = 0, untried = board.pieces.size(); untried > 0; --untried) {
    piece = (piece == 0 ? board.pieces.size() : piece) - 1;
    if (!is_padding(board, length, piece)) continue;
    if (is_asked_for(board.pieces[piece].type)) {
      ++spared;
      continue;
    }
    board = without_piece(std::move(board), piece);
    untried = board.pieces.size() + 1;
    spared = 0;
  }
  return spared;
}

std::optional<int> PaddingTest::length_of(const Board& board) {
  const Answer answer = solver_.solve(game_, board, budget_, Want::length);
  work_ += game_.designer().work_of_search(answer.reached);
  return answer.status == Status::solved ? std::optional(answer.length) : std::nullopt;
}

}  // namespace levelsmith::generation
