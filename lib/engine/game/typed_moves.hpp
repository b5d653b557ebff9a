#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/game/notation.hpp"

namespace levelsmith {

/// How a solution says who moves: by a letter, or by an id in brackets. By default there is one player.
struct ActorNames {
  struct Actor {
    int id = 0;
    /// 0 for none.
    char letter = '\0';
  };
  /// Those on the board.
  std::vector<Actor> actors{Actor{}};
  /// Every capital that can name an actor in the game.
  std::string_view letters;
  /// What messages call an actor.
  std::string_view noun = "player";

  [[nodiscard]] std::string of(int id) const;
};

/// Reads moves that are typed as letters, words or arrows, with or without counts.
ParsedMoves read_typed_moves(std::string_view text, std::span<const Control> controls,
                             const ActorNames& names = {});

}  // namespace levelsmith
