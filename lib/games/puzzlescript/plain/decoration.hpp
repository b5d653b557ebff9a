#pragma once

#include <vector>

#include "games/puzzlescript/language/script.hpp"

namespace levelsmith::puzzlescript {

/// Decoration that chance has a part in is always cut.
enum class Decoration : bool { cut, kept };

/// For each slot, some of its values.
using SlotValues = std::vector<Values>;

/// For each slot and value, the lowest value that plays just the same. Decoration plays as nothing does, and
/// the sprites of a player who turns as one another.
using Classes = std::vector<std::vector<Value>>;

SlotValues every_object(const Script& script);

Classes all_alike(const Script& script);
Classes all_different(const Script& script);

/// Whether each of a rule's tests allows one of these values.
bool can_pass_tests(const Rule& rule, const SlotValues& possible);

/// The rules that can ever match, and what slots can ever hold.
struct Possible {
  SlotValues values;
  std::vector<const Rule*> rules;
  /// Whether one of those rules is repeated while anything changes, by `again` or a loop.
  bool repeats = false;
};

Possible find_possible(const Script& script, SlotValues at_start);

/// Whether it matters what chance draws for a cell.
bool draws_affect_play(const RuleCell& cell, const Classes& classes, const SlotValues& possible);
/// Whether a rule has a command, or can change a slot's class.
bool affects_play(const Rule& rule, const Classes& classes, const SlotValues& possible);

/// Splits classes until no win condition, movement or rule that affects play can tell their members apart.
Classes split_classes(const Script& script, const Possible& possible, Classes classes);

}  // namespace levelsmith::puzzlescript
