#include "games/puzzlescript/fast/level_rules.hpp"

#include <algorithm>
#include <utility>

namespace levelsmith::puzzlescript {
namespace {

/// Whether `earlier` can alter a layer under `later`, between the tests and `later`'s own changes.
bool disturbs(const RuleCell& earlier, const RuleCell& later) {
  for (const SlotChange& change : earlier.changes) {
    const auto shares_layer = [&](const SlotChange& other) {
      return layer_of(other.slot) == layer_of(change.slot);
    };
    if (change.from.intersects(allowed_by(earlier, change.slot)) &&
        std::ranges::any_of(later.changes, shares_layer)) {
      return are_compatible(earlier, later);
    }
  }
  return false;
}

bool patterns_overlap(const Rule& rule) {
  std::vector<const RuleCell*> earlier;
  for (const Pattern& pattern : rule.patterns) {
    for (const RuleCell& cell : pattern) {
      if (std::ranges::any_of(earlier, [&](const RuleCell* other) { return disturbs(*other, cell); }))
        return true;
    }
    for (const RuleCell& cell : pattern) earlier.push_back(&cell);
  }
  return false;
}

LevelRule reduce_rule(const Rule& rule, const LevelRules& level) {
  LevelRule reduced{rule};
  for (Pattern& pattern : reduced.patterns) {
    for (RuleCell& cell : pattern) {
      cell.draws.clear();
      for (Test& test : cell.tests) test.allowed = level.reduced(test.slot, test.allowed);
      for (SlotChange& change : cell.changes) {
        change.to = level.classes[change.slot][change.to];
        change.from = level.reduced(change.slot, change.from) & ~only(change.to);
      }
    }
  }
  reduced.overlaps = patterns_overlap(reduced);
  for (Pattern& pattern : reduced.patterns) {
    for (RuleCell& cell : pattern) {
      for (SlotChange& change : cell.changes) {
        if (!reduced.overlaps) change.from &= allowed_by(cell, change.slot);
      }
      std::erase_if(cell.changes, [](const SlotChange& change) { return !change.from.any(); });
    }
  }
  return reduced;
}

std::vector<LevelGroup> reduce_phase(const Phase& phase, LevelRules& level, Decoration decoration) {
  std::vector<LevelGroup> groups;
  std::vector<int> places;
  for (const Group& group : phase) {
    places.push_back(static_cast<int>(groups.size()));
    LevelGroup reduced{.rigid_number = group.rigid_number};
    for (const Rule& rule : group.rules) {
      if (!can_pass_tests(rule, level.possible)) continue;
      if (decoration == Decoration::cut &&
          (group.is_random || !affects_play(rule, level.classes, level.possible))) {
        level.decorating[rule.source] = true;
      } else {
        reduced.rules.push_back(reduce_rule(rule, level));
      }
    }
    if (group.loops_to) reduced.loops_to = places[*group.loops_to];
    if (!reduced.rules.empty() || reduced.loops_to) groups.push_back(std::move(reduced));
  }
  return groups;
}

}  // namespace

LevelRules::LevelRules(const Rulebook& rulebook, const Position& start, Decoration decoration)
    : script(&rulebook.script) {
  SlotValues at_start(start.slots);
  for (int cell = 0; cell < start.cells(); ++cell) {
    for (int slot = 0; slot < start.slots; ++slot) at_start[slot].set(start.at(cell, slot));
  }
  Possible found = find_possible(*script, std::move(at_start));
  // Where rules are repeated while anything changes, even decoration can decide how often.
  classes = found.repeats || decoration == Decoration::kept
                ? rulebook.counted
                : split_classes(*script, found, all_alike(*script));
  reduce(std::move(found.values), rulebook.has_chance ? Decoration::cut : decoration);
}

LevelRules::LevelRules(const Script& game) : script(&game) {
  Possible found = find_possible(game, every_object(game));
  classes = split_classes(game, found, all_alike(game));
  reduce(std::move(found.values), Decoration::cut);
}

void LevelRules::reduce(SlotValues values, Decoration decoration) {
  possible = std::move(values);
  decorating.resize(script->rule_lines.size());
  phases = {reduce_phase(script->early, *this, decoration), reduce_phase(script->late, *this, decoration)};
}

Values LevelRules::reduced(int slot, const Values& some) const {
  Values result;
  (some & possible[slot]).for_each([&](int value) { result.set(classes[slot][value]); });
  return result;
}

Values allowed_by(const RuleCell& cell, int slot) {
  const auto test = std::ranges::find(cell.tests, slot, &Test::slot);
  return test == cell.tests.end() ? ~Values{} : test->allowed;
}

bool are_compatible(const RuleCell& one, const RuleCell& other) {
  return std::ranges::all_of(
      one.tests, [&](const Test& test) { return test.allowed.intersects(allowed_by(other, test.slot)); });
}

}  // namespace levelsmith::puzzlescript
