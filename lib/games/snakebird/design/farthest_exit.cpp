#include "games/snakebird/design/farthest_exit.hpp"

#include "games/snakebird/lone_bird/lone_bird.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

std::optional<Stretch> move_exit_farthest(const BoardSpec& spec, Board& board) {
  const std::size_t old_place = board.tiles.find(exit);
  if (!spec.free.is_whole_board() || old_place == std::string::npos ||
      board.tiles.find(exit, old_place + 1) != std::string::npos) {
    return std::nullopt;
  }
  const std::optional<LoneBirdResult> found = farthest_exit_for_lone_bird(board);
  if (!found) return std::nullopt;
  if (found->length > 0) std::swap(board.tiles[old_place], board.tiles[found->cell]);
  return Stretch{found->length, static_cast<int>(found->states)};
}

}  // namespace levelsmith::snakebird
