#include "engine/game/playthrough.hpp"

namespace levelsmith {

Replay replay(const Game& game, const Board& board, std::span<const Move> moves) {
  const auto playthrough = game.play(board);
  Replay result;
  while (result.last.outcome == Outcome::playing && result.moves_tried < moves.size()) {
    result.last = playthrough->play(moves[result.moves_tried++]);
  }
  return result;
}

}  // namespace levelsmith
