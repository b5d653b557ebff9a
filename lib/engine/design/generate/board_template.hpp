#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/core/board.hpp"
#include "engine/game/game.hpp"

namespace levelsmith::generation {

/// A template: a board of which only some cells may change. It need not have all the pieces of a level.
struct BoardTemplate {
  static constexpr char free_glyph = '?';

  const Game* game = nullptr;
  /// Its free cells are empty.
  Board board;
  /// By cell.
  std::vector<bool> locked;
};

/// Reads a level file of one board, with `?` for each free cell. Throws `InputError`. `game` may be null.
BoardTemplate read_template(std::string_view text, const std::string& file, const Game* game);

}  // namespace levelsmith::generation
