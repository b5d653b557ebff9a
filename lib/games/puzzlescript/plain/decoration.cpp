#include "games/puzzlescript/plain/decoration.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace levelsmith::puzzlescript {
namespace {

void add_products(const Rule& rule, SlotValues& possible) {
  for (const Pattern& pattern : rule.patterns) {
    for (const RuleCell& cell : pattern) {
      for (const SlotChange& change : cell.changes) possible[change.slot].set(change.to);
      for (const std::vector<SlotValue>& draw : cell.draws) {
        for (const SlotValue& option : draw) possible[option.slot].set(option.value);
      }
    }
  }
}

bool leaves_class(const Values& from, Value to, const std::vector<Value>& classes) {
  bool leaves = false;
  from.for_each([&](int value) { leaves = leaves || classes[value] != classes[to]; });
  return leaves;
}

bool cell_affects_play(const RuleCell& cell, const Classes& classes, const SlotValues& possible) {
  for (const SlotChange& change : cell.changes) {
    Values from = change.from & possible[change.slot];
    const auto test = std::ranges::find(cell.tests, change.slot, &Test::slot);
    if (test != cell.tests.end()) from &= test->allowed;
    if (leaves_class(from, change.to, classes[change.slot])) return true;
  }
  return !cell.rigid_layers.empty() || draws_affect_play(cell, classes, possible);
}

class ClassSplitter {
 public:
  ClassSplitter(const SlotValues& possible, Classes& classes) : possible_(possible), classes_(classes) {}

  /// Whether a class has been split since the last call.
  bool has_split() { return std::exchange(has_split_, false); }

  void split(int slot, const Values& some) {
    std::vector<Value>& classes = classes_[slot];
    // For each class, its first member outside `some` and inside.
    firsts_.assign(classes.size(), {-1, -1});
    possible_[slot].for_each([&](int value) {
      std::array<int, 2>& firsts = firsts_[classes[value]];
      int& first = firsts[some.test(value) ? 1 : 0];
      if (first < 0) first = value;
      has_split_ = has_split_ || classes[value] != first;
      classes[value] = static_cast<Value>(first);
    });
  }

  void split(const Thing& thing) {
    for (const Test& test : thing.tests) split(test.slot, test.allowed);
  }

  void split(const RuleCell& cell) {
    for (const Test& test : cell.tests) split(test.slot, test.allowed);
    for (const SlotChange& change : cell.changes) {
      if (leaves_class(change.from & possible_[change.slot], change.to, classes_[change.slot])) {
        split(change.slot, change.from);
      }
    }
    for (const int layer : cell.rigid_layers) split(object_slot(layer), only(0));
  }

  /// Where objects that matter move, it matters how, and what is in their way.
  void split_for_movement(int layer) {
    const bool matters = leaves_class(possible_[object_slot(layer)], 0, classes_[object_slot(layer)]);
    if (!matters || possible_[movement_slot(layer)] == only(still)) return;
    split(object_slot(layer), only(0));
    for (int way = 0; way < way_count; ++way) split(movement_slot(layer), only(way));
  }

 private:
  const SlotValues& possible_;
  Classes& classes_;
  std::vector<std::array<int, 2>> firsts_;
  bool has_split_ = false;
};

}  // namespace

SlotValues every_object(const Script& script) {
  SlotValues values(script.slot_count());
  for (const Object& object : script.objects) values[object_slot(object.layer)].set(object.value);
  return values;
}

Classes all_alike(const Script& script) {
  Classes classes;
  for (int slot = 0; slot < script.slot_count(); ++slot) classes.emplace_back(script.value_count(slot), 0);
  return classes;
}

Classes all_different(const Script& script) {
  Classes classes = all_alike(script);
  for (std::vector<Value>& slot : classes) std::iota(slot.begin(), slot.end(), 0);
  return classes;
}

bool can_pass_tests(const Rule& rule, const SlotValues& possible) {
  for (const Pattern& pattern : rule.patterns) {
    for (const RuleCell& cell : pattern) {
      for (const Test& test : cell.tests) {
        if (!test.allowed.intersects(possible[test.slot])) return false;
      }
    }
  }
  return true;
}

Possible find_possible(const Script& script, SlotValues at_start) {
  Possible possible{.values = std::move(at_start)};
  for (Values& values : possible.values) values.set(0);
  for (const Test& test : script.player.tests) {
    for (int way = up; way < way_count; ++way) possible.values[movement_slot(layer_of(test.slot))].set(way);
  }
  for (SlotValues before; before != possible.values;) {
    before = possible.values;
    possible.rules.clear();
    for (const Phase* phase : {&script.early, &script.late}) {
      // Backward, as a loop is known by its last group.
      int loop_start = static_cast<int>(phase->size());
      for (int index = loop_start - 1; index >= 0; --index) {
        loop_start = (*phase)[index].loops_to.value_or(loop_start);
        for (const Rule& rule : (*phase)[index].rules) {
          if (!can_pass_tests(rule, possible.values)) continue;
          add_products(rule, possible.values);
          possible.rules.push_back(&rule);
          possible.repeats = possible.repeats || rule.commands.again || index >= loop_start;
        }
      }
    }
  }
  return possible;
}

bool draws_affect_play(const RuleCell& cell, const Classes& classes, const SlotValues& possible) {
  for (const std::vector<SlotValue>& draw : cell.draws) {
    const SlotValue first = draw.front();
    const bool is_one_layer = std::ranges::count(draw, first.slot, &SlotValue::slot) == std::ssize(draw);
    for (const SlotValue& option : draw) {
      // In one layer, a change has already put the first option there.
      const bool is_prepared = is_one_layer && !is_movement(first.slot);
      if (leaves_class(is_prepared ? only(first.value) : possible[option.slot], option.value,
                       classes[option.slot])) {
        return true;
      }
    }
  }
  return false;
}

bool affects_play(const Rule& rule, const Classes& classes, const SlotValues& possible) {
  for (const Pattern& pattern : rule.patterns) {
    for (const RuleCell& cell : pattern) {
      if (cell_affects_play(cell, classes, possible)) return true;
    }
  }
  return rule.commands.steer_play();
}

Classes split_classes(const Script& script, const Possible& possible, Classes classes) {
  ClassSplitter splitter(possible.values, classes);
  splitter.split(script.player);
  for (const WinCondition& condition : script.win_conditions) {
    splitter.split(condition.subject);
    if (condition.place) splitter.split(*condition.place);
  }
  do {
    for (int layer = 0; layer < std::ssize(script.layers); ++layer) splitter.split_for_movement(layer);
    for (const Rule* rule : possible.rules) {
      if (!affects_play(*rule, classes, possible.values)) continue;
      for (const Pattern& pattern : rule->patterns) {
        for (const RuleCell& cell : pattern) splitter.split(cell);
      }
    }
  } while (splitter.has_split());
  return classes;
}

}  // namespace levelsmith::puzzlescript
