#include "formats/snakefall_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "formats/snakefall.hpp"

namespace levelsmith {

namespace snakefall {
namespace {

constexpr std::string_view page_address = "https://wolfesoftware.com/snakefall/";

std::string compressed(std::string_view text) {
  constexpr std::size_t longest_run = shortest_run + run_counts.size() - 1;
  std::string packed;
  while (!text.empty()) {
    const std::size_t run = std::min({text.find_first_not_of(text.front()), text.size(), longest_run});
    if (run < shortest_run) {
      packed += text.substr(0, run);
    } else {
      packed += {'*', run_counts[run - shortest_run], text.front()};
    }
    text.remove_prefix(run);
  }
  return packed;
}

std::string map_text(const Board& board) {
  std::string map;
  for (const char tile : board.tiles)
    map += static_cast<char>('0' + (std::ranges::find(tiles, tile) - tiles.begin()));
  return compressed(map);
}

/// Never compressed: Snakefall expands only the map.
std::string objects_text(const Board& board) {
  std::string text;
  int fruit = 0;
  for (const Piece& piece : board.pieces) {
    text += object_letters[static_cast<int>(piece.kind)];
    text += std::to_string(piece.kind == PieceKind::item ? fruit++ : piece.id);
    char separator = '?';
    for (const Cell cell : piece.cells) {
      text += separator + std::to_string(board.size.index(cell));
      separator = '&';
    }
    text += '/';
  }
  return text;
}

std::string replay_text(std::span<const Move> moves) {
  std::string text(replay_tag);
  int actor = 0;
  for (const Move move : moves) {
    if (move.actor != actor) text += std::to_string(move.actor);
    actor = move.actor;
    text += letter_of(move.direction);
  }
  return compressed(text);
}

}  // namespace
}  // namespace snakefall

std::optional<std::string> snakefall_obstacle(const Level& level) {
  if (dynamic_cast<const snakebird::Snakebird*>(level.game) != nullptr) return std::nullopt;
  return fmt::format("Snakefall has none of the tiles and rules of {}", level.game->name());
}

std::string snakefall_link(const Level& level, std::span<const Move> moves) {
  if (const auto obstacle = snakefall_obstacle(level)) throw InputError(*obstacle);
  const Board& board = level.board;
  std::string link =
      fmt::format("{}#level={}&{}&{}?{}/{}", snakefall::page_address, snakefall::current_tag, board.size.rows,
                  board.size.cols, snakefall::map_text(board), snakefall::objects_text(board));
  if (!moves.empty()) link += "#replay=" + snakefall::replay_text(moves);
  return link;
}

}  // namespace levelsmith
