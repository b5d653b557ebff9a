#pragma once

#include <string_view>

#include "engine/game/board_spec.hpp"
#include "games/puzzlescript/design/habits.hpp"

namespace levelsmith::puzzlescript {

/// A level that needs a rule has to have the objects that the rule names, as far as levels can hold them.
/// This adds their counts to the spec, for those that it does not yet bound.
void ask_for_objects_of(const ScriptGame& game, const Habits& habits, std::string_view tag, BoardSpec& spec);

}  // namespace levelsmith::puzzlescript
