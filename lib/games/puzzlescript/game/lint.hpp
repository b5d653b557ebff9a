#pragma once

#include "engine/core/diagnostic.hpp"
#include "games/puzzlescript/game/script_game.hpp"

namespace levelsmith::puzzlescript {

/// What concerns a file as a whole, by line: the compiler's warnings, rules that never match, an `again` that
/// never ends, and levels far out of order. The budget is for each level.
Diagnostics check_script(const ScriptGame& game, const Budget& budget);

}  // namespace levelsmith::puzzlescript
