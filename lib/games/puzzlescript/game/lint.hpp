#pragma once

#include "engine/core/diagnostic.hpp"
#include "games/puzzlescript/game/script_game.hpp"

namespace levelsmith::puzzlescript {

/// What only all of a file's levels together can show, by line: rules that never match, an `again` that never
/// ends, and levels far out of order. The budget is for each level.
Diagnostics check_script(const ScriptGame& game, const Budget& budget);

}  // namespace levelsmith::puzzlescript
