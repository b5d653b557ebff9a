#include <fmt/core.h>

#include "games/snakebird/snakebird.hpp"
#include "games/snakebird/text/board_text.hpp"

namespace levelsmith::snakebird {

namespace {

constexpr std::string_view block_glyphs = "0123456789";

char free_glyph(const Piece& piece, std::string_view taken, bool classic) {
  const auto is_free = [&](char glyph) { return taken.find(glyph) == std::string_view::npos; };
  if (piece.kind == fruit_piece) return fruit_glyph;
  if (piece.kind == bird_piece) {
    const char letter = head_glyphs[piece.id % head_glyphs.size()];
    return is_free(letter) && (classic || letter != 'Y') ? letter : '\0';
  }
  for (std::size_t step = 0; step < block_glyphs.size(); ++step) {
    const char digit = block_glyphs[(piece.id + step) % block_glyphs.size()];
    if (is_free(digit)) return digit;
  }
  return '\0';
}

int plain_id(char glyph) {
  return static_cast<int>(glyph <= '9' ? block_glyphs.find(glyph) : head_glyphs.find(glyph));
}

void append_word(std::string& list, std::string_view word) {
  if (!list.empty()) list += ' ';
  list += word;
}

std::string coordinates(Cell cell) {
  return fmt::format("{},{}", cell.row + 1, cell.col + 1);
}

Extra listed_piece(const Piece& piece) {
  std::string value = fmt::format("{} at", piece.id);
  for (const Cell cell : piece.cells) append_word(value, coordinates(cell));
  return {std::string(piece.kind == bird_piece ? bird_key : block_key), value};
}

void draw_piece(const Piece& piece, char glyph, BoardText& text) {
  for (std::size_t i = 0; i < piece.cells.size(); ++i) {
    const Cell cell = piece.cells[i];
    // The last frame of a fatal fall has cells below the board.
    if (!text.size.contains(cell)) continue;
    const bool is_body = piece.kind == bird_piece && i > 0;
    text.cells[text.size.index(cell)] =
        is_body ? arrow_of(direction_between(cell, piece.cells[i - 1])) : glyph;
  }
}

std::string hidden_tiles(const Board& board, const BoardText& text) {
  std::string hidden;
  for (int index = 0; index < board.size.area(); ++index) {
    const char tile = board.tiles[index];
    if (tile == air || tile == text.cells[index]) continue;
    append_word(hidden, fmt::format("{}={}", coordinates(board.size.cell(index)), tile));
  }
  return hidden;
}

}  // namespace

std::string piece_glyphs(const Board& board, bool classic) {
  // Pieces are sorted by id, so those whose id has a character of its own get it.
  std::string glyphs;
  for (const Piece& piece : board.pieces) glyphs += free_glyph(piece, glyphs, classic);
  return glyphs;
}

BoardText write_board(const Board& board, bool classic) {
  BoardText text{board.size, board.tiles};
  const std::string glyphs = piece_glyphs(board, classic);
  std::string ids;
  for (std::size_t i = 0; i < board.pieces.size(); ++i) {
    const Piece& piece = board.pieces[i];
    if (glyphs[i] == '\0') {
      text.extras.push_back(listed_piece(piece));
      continue;
    }
    draw_piece(piece, glyphs[i], text);
    if (piece.kind != fruit_piece && piece.id != plain_id(glyphs[i])) {
      append_word(ids, fmt::format("{}={}", glyphs[i], piece.id));
    }
  }
  if (!ids.empty()) text.extras.insert(text.extras.begin(), {std::string(ids_key), ids});
  if (std::string hidden = hidden_tiles(board, text); !hidden.empty()) {
    text.extras.push_back({std::string(under_key), std::move(hidden)});
  }
  return text;
}

}  // namespace levelsmith::snakebird
