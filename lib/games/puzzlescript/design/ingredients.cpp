#include "games/puzzlescript/design/ingredients.hpp"

#include <map>

namespace levelsmith::puzzlescript {
namespace {

const Rule* first_rule_of(const Script& script, std::string_view tag) {
  for (const Phase* phase : {&script.early, &script.late}) {
    for (const Group& group : *phase) {
      for (const Rule& rule : group.rules) {
        if (tag == "needs-" + script.rule_lines[rule.source].name) return &rule;
      }
    }
  }
  return nullptr;
}

/// How often the left side names each item, other than the player.
std::map<int, int> items_named_by(const ScriptGame& game, const Rule& rule) {
  std::map<int, int> counts;
  for (const Pattern& pattern : rule.patterns) {
    for (const RuleCell& cell : pattern) {
      for (const Test& test : cell.tests) {
        if (is_movement(test.slot) || test.allowed.count() != 1 || test.allowed.test(0)) continue;
        const int object = game.script().layers[layer_of(test.slot)][test.allowed.width() - 2];
        if (!game.essence().parts[object].is_player) ++counts[game.cast().item_of(object)];
      }
    }
  }
  return counts;
}

}  // namespace

void ask_for_objects_of(const ScriptGame& game, const Habits& habits, std::string_view tag, BoardSpec& spec) {
  const Rule* const rule = first_rule_of(game.script(), tag);
  if (rule == nullptr) return;
  for (const std::pair<const int, int>& named : items_named_by(game, *rule)) {
    const auto shows_it = [&](const Items& items) { return std::ranges::binary_search(items, named.first); };
    const auto is_bounded = [&](const auto& bound) { return bound.first == named.first; };
    if (std::ranges::any_of(habits.spellable, shows_it) && std::ranges::none_of(spec.item_counts, is_bounded))
      spec.item_counts.emplace_back(named.first, Range<int>{named.second, std::nullopt});
  }
}

}  // namespace levelsmith::puzzlescript
