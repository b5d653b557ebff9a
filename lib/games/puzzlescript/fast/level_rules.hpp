#pragma once

#include <array>
#include <vector>

#include "games/puzzlescript/plain/position.hpp"
#include "games/puzzlescript/plain/rulebook.hpp"

namespace levelsmith::puzzlescript {

struct LevelRule : Rule {
  /// Whether two patterns may lie on one cell and change the same layer. If not, a change finds its cell as
  /// the tests did, and its `from` holds only what they allow.
  bool overlaps = false;
};

struct LevelGroup {
  std::vector<LevelRule> rules;
  int rigid_number = 0;
  std::optional<int> loops_to;
};

/// What is left of a game for one level: without the rules that cannot match there, decoration, and changes
/// that change nothing. Each class is known by one value, and no other is named.
struct LevelRules {
  LevelRules(const Rulebook& rulebook, const Position& start, Decoration decoration);
  /// For any level that the game could have, and with no decoration at all.
  explicit LevelRules(const Script& game);

  /// The values that stand for these.
  [[nodiscard]] Values reduced(int slot, const Values& some) const;

  const Script* script;
  Classes classes;
  SlotValues possible;
  /// Early and late.
  std::array<std::vector<LevelGroup>, 2> phases;
  /// For each of `Script::rule_lines`, whether it may match, but was left out.
  std::vector<bool> decorating;

 private:
  void reduce(SlotValues values, Decoration decoration);
};

/// What a cell's tests allow in a slot.
Values allowed_by(const RuleCell& cell, int slot);

/// Whether one cell could pass the tests of both.
bool are_compatible(const RuleCell& one, const RuleCell& other);

}  // namespace levelsmith::puzzlescript
