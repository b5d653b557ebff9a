#pragma once

#include <string>

#include "engine/game/notation.hpp"

namespace levelsmith {

/// What a solution that starts on this board calls a bird.
inline std::string name_of_actor(const Game& game, const Board& board, int actor) {
  // A lone move is spelt as its mover and then its direction.
  const Move move{actor, Direction::up};
  std::string name = game.notation().write_moves(board, {&move, 1});
  name.pop_back();
  return name;
}

}  // namespace levelsmith
