#pragma once

#include "formats/write/records.hpp"

namespace levelsmith::web {

/// The `GameInfo` of tools/web/workbench/types.js: what can be drawn, and a board to begin on. It is all told
/// from the game's declaration and the examples of its rules.
Json describe_game(const Game& game);

}  // namespace levelsmith::web
