#pragma once

#include "games/puzzlescript/fast/level_rules.hpp"

namespace levelsmith::puzzlescript {

/// Whether applying one of a rule's matches can make this test of one of its cells fail in another.
bool can_spoil(const LevelRule& rule, const RuleCell& cell, const Test& test);

/// Whether a change by `one` can give `other` a new match, or undo its work.
bool can_wake(const LevelRule& one, const LevelRule& other);

}  // namespace levelsmith::puzzlescript
