#pragma once

#include "engine/game/game.hpp"

namespace levelsmith {

Games all_games();

/// Null for an unknown name.
inline const Game* find_game(std::string_view name) {
  return find_game(all_games(), name);
}

}  // namespace levelsmith
