#include "games/puzzlescript/plain/rulebook.hpp"

#include <utility>

namespace levelsmith::puzzlescript {
namespace {

/// Calls `visit` with each cell of a rule that involves chance, and whether that is by its group.
template <class Visit>
void for_each_chance(const Script& script, const Visit& visit) {
  for (const Phase* phase : {&script.early, &script.late}) {
    for (const Group& group : *phase) {
      for (const Rule& rule : group.rules) {
        for (const Pattern& pattern : rule.patterns) {
          for (const RuleCell& cell : pattern) {
            if (group.is_random || !cell.draws.empty()) visit(rule, cell, group.is_random);
          }
        }
      }
    }
  }
}

}  // namespace

Rulebook::Rulebook(Script compiled) : script(std::move(compiled)), counted(all_different(script)) {
  if (script.prelude.real_time_line != 0) {
    throw ScriptError(script.prelude.real_time_line, "'realtime_interval' makes play depend on real time");
  }
  for_each_chance(script, [&](const Rule&, const RuleCell&, bool) { has_chance = true; });
  if (!has_chance) return;

  const Possible possible = find_possible(script, every_object(script));
  counted = split_classes(script, possible, all_alike(script));
  for_each_chance(script, [&](const Rule& rule, const RuleCell& cell, bool is_in_random_group) {
    if (is_in_random_group ? affects_play(rule, counted, possible.values)
                           : draws_affect_play(cell, counted, possible.values)) {
      throw ScriptError(script.line_of(rule), "this rule makes play depend on chance");
    }
  });
}

}  // namespace levelsmith::puzzlescript
