#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/move.hpp"
#include "engine/game/game.hpp"

namespace levelsmith {

/// A few moves of one actor, as a player reads them.
struct ArrowGroup {
  /// The actor's name, where it changes and the board has several.
  std::string mover;
  std::vector<std::string_view> arrows;
};

/// A group ends where the mover changes, or after `longest` moves.
std::vector<ArrowGroup> arrow_groups(const Game& game, const Board& board, std::span<const Move> moves,
                                     std::size_t longest);

}  // namespace levelsmith
