#include "formats/level_writer.hpp"

#include <fmt/core.h>

#include "engine/game/notation.hpp"
#include "formats/key_value.hpp"

namespace levelsmith {

std::string board_text(const Game& game, const Board& board) {
  const BoardText drawn = game.notation().write(board);
  std::string text;
  for (const Extra& extra : drawn.extras) text += fmt::format("{}: {}\n", extra.key, extra.value);
  for (int row = 0; row < drawn.size.rows; ++row) text.append(drawn.row(row)).push_back('\n');
  return text;
}

std::string level_text(const Level& level) {
  std::string text = fmt::format("game: {}\n", level.game->name());
  if (!level.name.empty()) text += fmt::format("name: {}\n", encode_value(level.name));
  if (!level.author.empty()) text += fmt::format("author: {}\n", encode_value(level.author));
  if (level.par) text += fmt::format("par: {}\n", *level.par);
  if (level.given_solution && !level.given_solution->empty()) {
    text +=
        fmt::format("solution: {}\n", level.game->notation().write_moves(level.board, *level.given_solution));
  }
  return text + board_text(*level.game, level.board);
}

}  // namespace levelsmith
