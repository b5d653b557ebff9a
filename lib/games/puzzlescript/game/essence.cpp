#include "games/puzzlescript/game/essence.hpp"

#include <algorithm>
#include <set>

#include "engine/core/random.hpp"
#include "games/puzzlescript/fast/level_rules.hpp"

namespace levelsmith::puzzlescript {
namespace {

/// Hashes reduced rules, with layers and classes numbered as if there were no decoration.
class RulesHasher {
 public:
  explicit RulesHasher(const LevelRules& rules) : rules_(rules) {
    int rank = 0;
    for (int slot = 0; slot < rules.script->slot_count(); ++slot) {
      classes_.push_back(rules.reduced(slot, ~Values{}));
      ranks_.push_back(classes_.back().count() > 1 ? ++rank : 0);
    }
  }

  std::uint64_t run() {
    const Script& script = *rules_.script;
    for (std::size_t slot = 0; slot < ranks_.size(); ++slot) {
      if (ranks_[slot] != 0) add({static_cast<int>(slot % 2), classes_[slot].count()});
    }
    add_flags({script.prelude.has_action, script.prelude.runs_rules_on_start,
               script.prelude.requires_player_movement});
    add(script.player);
    for (const WinCondition& condition : script.win_conditions) {
      add({static_cast<int>(condition.count)});
      add(condition.subject);
      if (condition.place) add(*condition.place);
    }
    for (const std::vector<LevelGroup>& phase : rules_.phases) {
      add({static_cast<int>(phase.size())});
      for (const LevelGroup& group : phase) {
        add({static_cast<int>(group.rules.size()), group.rigid_number, group.loops_to.value_or(-1)});
        for (const LevelRule& rule : group.rules) add(rule);
      }
    }
    return hash_;
  }

 private:
  void add(std::initializer_list<int> numbers) {
    for (const int number : numbers) hash_ = scramble(hash_ + static_cast<std::uint32_t>(number) + 1);
    hash_ = scramble(~hash_);
  }

  void add_flags(std::initializer_list<bool> flags) {
    for (const bool flag : flags) add({flag ? 1 : 0});
  }

  void add(int slot, const Values& values) {
    add({ranks_[slot]});
    classes_[slot].for_each([&](int value) { add_flags({values.test(value)}); });
  }

  void add(const Thing& thing) {
    add({static_cast<int>(thing.tests.size()), thing.needs_all && thing.tests.size() > 1 ? 1 : 0});
    for (const Test& test : thing.tests) add(test.slot, rules_.reduced(test.slot, test.allowed));
  }

  void add(const Rule& rule) {
    add({rule.direction, static_cast<int>(rule.patterns.size())});
    add_flags({rule.commands.cancel, rule.commands.restart, rule.commands.win, rule.commands.again});
    for (const Pattern& pattern : rule.patterns) {
      add({static_cast<int>(pattern.size())});
      for (const RuleCell& cell : pattern) {
        add({cell.after_gap ? 1 : 0, static_cast<int>(cell.tests.size()),
             static_cast<int>(cell.changes.size())});
        for (const Test& test : cell.tests) add(test.slot, test.allowed);
        for (const SlotChange& change : cell.changes) {
          add(change.slot, change.from);
          add(change.slot, only(change.to));
        }
        for (const int layer : cell.rigid_layers) add({ranks_[object_slot(layer)]});
      }
    }
  }

  const LevelRules& rules_;
  SlotValues classes_;
  std::vector<int> ranks_;
  std::uint64_t hash_ = 0;
};

/// By slot, the classes that rules move, make or remove.
SlotValues changing_classes(const LevelRules& rules) {
  SlotValues changing(rules.classes.size());
  const auto note = [&](const RuleCell& cell) {
    for (const SlotChange& change : cell.changes) {
      const int slot = object_slot(layer_of(change.slot));
      // What a rule only overwrites, without naming it, is seldom meant.
      const Values named = allowed_by(cell, slot).kept_if(!allowed_by(cell, slot).test(0));
      if (!is_movement(change.slot)) changing[slot] |= (named & change.from) | only(change.to);
      if (is_movement(change.slot) && change.to != still) changing[slot] |= named;
    }
  };
  for (const std::vector<LevelGroup>& phase : rules.phases) {
    for (const LevelGroup& group : phase) {
      for (const LevelRule& rule : group.rules) {
        for (const Pattern& pattern : rule.patterns) std::ranges::for_each(pattern, note);
      }
    }
  }
  return changing;
}

/// Tells the rules that a player would call mechanics from those that only keep the books.
class RuleSorter {
 public:
  RuleSorter(const Script& script, const std::vector<Part>& parts)
      : script_(script), parts_(parts), is_placed_(parts.size()) {
    for (const Glyph& glyph : script.glyphs) {
      for (const int object : glyph.objects) {
        if (parts[object].stand_in >= 0 && object != script.background)
          is_placed_[parts[object].stand_in] = true;
      }
    }
  }

  [[nodiscard]] bool is_mechanic(const Rule& rule) const {
    if (rule.commands.cancel || rule.commands.restart) return false;
    Traits traits;
    for (const Pattern& pattern : rule.patterns) {
      for (const RuleCell& cell : pattern) note(cell, traits);
    }
    // Such a rule fires in every turn in which its object is there, whatever the player does.
    const bool is_unconditional = traits.tests <= 1;
    if (script_.rule_lines[rule.source].is_named)
      return !is_unconditional || rule.commands.win || traits.finds_placed ||
             (traits.finds_other && traits.makes);
    return !is_unconditional && traits.finds_placed && (traits.makes || traits.removes || rule.commands.win);
  }

 private:
  struct Traits {
    std::size_t tests = 0;
    /// Something besides the player; and something that the legend can put in a level.
    bool finds_other = false;
    bool finds_placed = false;
    /// An object or a movement.
    bool makes = false;
    bool removes = false;
  };

  void note(const RuleCell& cell, Traits& traits) const {
    traits.tests += cell.tests.size();
    for (const Test& test : cell.tests) {
      if (is_movement(test.slot) || test.allowed.test(0)) continue;
      test.allowed.for_each([&](int value) {
        const int object = script_.layers[layer_of(test.slot)][value - 1];
        if (parts_[object].is_player) return;
        traits.finds_other = true;
        traits.finds_placed = traits.finds_placed || is_placed_[object];
      });
    }
    for (const SlotChange& change : cell.changes) {
      traits.makes = traits.makes || change.to != 0;
      traits.removes = traits.removes || (change.to == 0 && !is_movement(change.slot));
    }
  }

  const Script& script_;
  const std::vector<Part>& parts_;
  std::vector<bool> is_placed_;
};

std::vector<std::string> names_of_mechanics(const LevelRules& rules, const std::vector<Part>& parts) {
  const RuleSorter sorter(*rules.script, parts);
  std::vector<bool> is_mechanic(rules.script->rule_lines.size());
  for (const std::vector<LevelGroup>& phase : rules.phases) {
    for (const LevelGroup& group : phase) {
      for (const LevelRule& rule : group.rules)
        is_mechanic[rule.source] = is_mechanic[rule.source] || sorter.is_mechanic(rule);
    }
  }
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  for (std::size_t line = 0; line < is_mechanic.size(); ++line) {
    const std::string& name = rules.script->rule_lines[line].name;
    if (is_mechanic[line] && seen.insert(name).second) names.push_back(name);
  }
  return names;
}

bool is_part_of(const Object& object, const Thing& thing) {
  return std::ranges::any_of(thing.tests, [&](const Test& test) {
    return test.slot == object_slot(object.layer) && test.allowed.test(object.value);
  });
}

}  // namespace

Essence::Essence(const Script& script) : parts(script.objects.size()) {
  const LevelRules rules(script);
  hash = RulesHasher(rules).run();
  const SlotValues changing = changing_classes(rules);
  std::vector<int> others;
  for (const std::vector<int>& layer : script.layers) {
    for (const int index : layer) {
      const Object& object = script.objects[index];
      const int slot = object_slot(object.layer);
      const Value first = rules.classes[slot][object.value];
      (first == object.value ? order : others).push_back(index);
      if (first == 0) continue;
      Part& part = parts[index];
      part.stand_in = layer[first - 1];
      part.is_player = is_part_of(object, script.player);
      part.changes = part.is_player || changing[slot].test(first);
      part.is_wall = !part.changes && std::ranges::count(script.player.tests, slot, &Test::slot) > 0;
      part.is_wanted = std::ranges::any_of(script.win_conditions, [&](const WinCondition& condition) {
        return is_part_of(object, condition.subject) ||
               (condition.place && is_part_of(object, *condition.place));
      });
    }
  }
  order.insert(order.end(), others.begin(), others.end());
  rule_names = names_of_mechanics(rules, parts);
}

}  // namespace levelsmith::puzzlescript
