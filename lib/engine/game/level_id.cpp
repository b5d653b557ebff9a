#include <fmt/core.h>
#include <xxhash.h>

#include "engine/game/game.hpp"

namespace levelsmith {

std::string level_id(const Game& game, const Board& board) {
  const Board canonical = game.canonical(board);
  std::string text = fmt::format("{} {}x{} ", game.name(), canonical.size.rows, canonical.size.cols);
  text += canonical.tiles;
  for (const Piece& piece : canonical.pieces) {
    text += '/';
    text += std::to_string(static_cast<int>(piece.kind));
    for (const Cell cell : piece.cells) text += ' ' + std::to_string(canonical.size.index(cell));
  }
  return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

}  // namespace levelsmith
