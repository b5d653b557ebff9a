#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "games/snakebird/snakebird.hpp"
#include "games/snakebird/text/board_text.hpp"

namespace levelsmith::snakebird {

namespace {

using Words = std::vector<std::string_view>;

Words words_of(std::string_view text) {
  Words words;
  while (!(text = trimmed(text)).empty()) {
    words.push_back(text.substr(0, text.find_first_of(" \t")));
    text.remove_prefix(words.back().size());
  }
  return words;
}

std::pair<std::string_view, std::string_view> halves(std::string_view word, char separator) {
  const std::size_t at = word.find(separator);
  if (at == std::string_view::npos) return {};
  return {word.substr(0, at), word.substr(at + 1)};
}

std::optional<Cell> cell_on(Size size, std::string_view word) {
  const auto [row, col] = halves(word, ',');
  const Cell cell{whole_number(row).value_or(0) - 1, whole_number(col).value_or(0) - 1};
  return size.contains(cell) ? std::optional(cell) : std::nullopt;
}

/// `drawn` holds the characters, in lower case, of the pieces that came from the grid.
bool apply_ids(const Words& words, std::string_view drawn, Board& board) {
  for (const std::string_view word : words) {
    const auto [glyph, number] = halves(word, '=');
    const std::size_t piece = glyph.size() == 1 ? drawn.find(lower_case(glyph)) : std::string_view::npos;
    const auto id = whole_number(number);
    if (!id || piece == std::string_view::npos || board.pieces[piece].kind == fruit_piece) return false;
    board.pieces[piece].id = *id;
  }
  return true;
}

bool add_listed_piece(const Words& words, PieceKind kind, Board& board) {
  if (words.size() < 3 || lower_case(words[1]) != "at") return false;
  const auto id = whole_number(words[0]);
  if (!id) return false;
  Piece piece{kind, *id};
  for (const std::string_view word : std::span(words).subspan(2)) {
    const auto cell = cell_on(board.size, word);
    if (!cell) return false;
    piece.cells.push_back(*cell);
  }
  board.pieces.push_back(std::move(piece));
  return true;
}

bool add_hidden_tiles(const Words& words, Board& board) {
  for (const std::string_view word : words) {
    const auto [place, glyph] = halves(word, '=');
    const auto cell = cell_on(board.size, place);
    const std::string tile = lower_case(glyph);
    if (!cell || board.at(*cell) != air || (tile != "x" && tile != "o")) return false;
    board.at(*cell) = tile == "x" ? exit : portal;
  }
  return true;
}

/// Returns what the value should have been like, if it is wrong.
std::string_view apply_extra(const Extra& extra, std::string_view drawn, Board& board) {
  const Words words = words_of(extra.value);
  if (extra.key == ids_key) {
    return apply_ids(words, drawn, board) ? ""
                                          : "heads and blocks of the grid with their ids, as in R=4 3=13";
  }
  if (extra.key == under_key) {
    return add_hidden_tiles(words, board) ? "" : "covered cells with their exit or portal, as in 2,5=X 4,1=O";
  }
  return add_listed_piece(words, extra.key == bird_key ? bird_piece : block_piece, board)
             ? ""
             : "an id and cells of the board, as in 7 at 3,5 3,4";
}

}  // namespace

void apply_extras(const std::vector<Extra>& extras, Board& board, Flaws& flaws) {
  if (extras.empty()) return;
  const std::string drawn = lower_case(piece_glyphs(board, true));
  for (const Extra& extra : extras) {
    const std::string_view wanted = apply_extra(extra, drawn, board);
    if (wanted.empty()) continue;
    flaws.push_back({Harm::fatal, "bad-value",
                     fmt::format("'{}: {}' should list {}", extra.key,
                                 shortened(terminal_safe(extra.value), 40), wanted)});
  }
}

}  // namespace levelsmith::snakebird
