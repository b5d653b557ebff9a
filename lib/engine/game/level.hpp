#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/core/board.hpp"
#include "engine/core/move.hpp"
#include "engine/game/game.hpp"

namespace levelsmith {

/// A board with what its author said of it.
struct Level {
  const Game* game = nullptr;
  Board board;
  std::string name;
  std::string author;
  /// The designer's own, which no pack holds. It may have many lines, as may `text`.
  std::string notes;
  /// Words for the player.
  std::string text;
  /// Tags that the author says every solution needs.
  std::vector<std::string> required_tags;
  std::optional<int> par;
  /// The author's moves, which need not be shortest, nor even win.
  std::optional<Moves> given_solution;
  /// The file and line, a pack and place as `pack.json#3`, or the generator and seed.
  std::string source;
};

}  // namespace levelsmith
