#include "games/puzzlescript/language/lowering.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "games/puzzlescript/language/scanner.hpp"

namespace levelsmith::puzzlescript {
namespace {

constexpr Values any_value = ~Values{};

/// What one cell of a variant says about one layer.
struct LayerUse {
  int layer = 0;
  Values allowed = any_value;
  /// The terms that stand in the layer, other than with `no` or `random`.
  const Term* before = nullptr;
  const Term* after = nullptr;
  /// With `no` too.
  bool is_named_before = false;
  Values removed;
};

class CellLowering {
 public:
  CellLowering(const WrittenRule& rule, const Names& names, const NameTests& tests)
      : rule_(rule), names_(names), tests_(tests) {}

  /// False if it cannot match.
  bool read_left_side(const Terms& terms) {
    for (const Term& term : terms) {
      if (term.modifier == Modifier::random_direction) return false;
      for (const Test& test : tests_[term.name]) {
        LayerUse& use = use_of(test);
        use.is_named_before = true;
        use.allowed &= term.modifier == Modifier::no ? ~test.allowed : test.allowed;
        if (term.modifier == Modifier::no) continue;
        // The editor drops a rule with two terms in a layer, even where one object could be both.
        if (use.before != nullptr) return false;
        use.before = &term;
      }
    }
    return std::ranges::all_of(uses_, [](const LayerUse& use) { return use.allowed.any(); });
  }

  RuleCell finish(const WrittenCell& written) {
    cell_.after_gap = written.after_gap;
    read_right_side(written.after);
    for (const LayerUse& use : uses_) {
      if (use.is_named_before) cell_.tests.push_back({object_slot(use.layer), use.allowed});
      if (has_way(use.before)) cell_.tests.push_back({movement_slot(use.layer), only(way_of(use.before))});
      if (rule_.replaces) add_changes(use);
    }
    if (!spawns_.empty()) cell_.draws.push_back(spawns_);
    return std::move(cell_);
  }

 private:
  static bool has_way(const Term* term) { return term != nullptr && term->modifier < Modifier::none; }
  static Value way_of(const Term* term) {
    return has_way(term) ? static_cast<Value>(term->modifier) : Value{still};
  }

  LayerUse& use_of(const Test& test) {
    const auto found = std::ranges::find(uses_, layer_of(test.slot), &LayerUse::layer);
    return found != uses_.end() ? *found : uses_.emplace_back(LayerUse{.layer = layer_of(test.slot)});
  }

  void read_right_side(const Terms& terms) {
    for (const Term& term : terms) {
      for (const Test& test : tests_[term.name]) {
        LayerUse& use = use_of(test);
        if (term.modifier == Modifier::no) {
          use.removed |= test.allowed;
        } else if (term.modifier == Modifier::random) {
          test.allowed.for_each(
              [&](int value) { spawns_.push_back({test.slot, static_cast<Value>(value)}); });
        } else if (use.after != nullptr) {
          throw ScriptError(
              rule_.line,
              fmt::format("{} and {} share a layer, so they cannot both be put in a cell",
                          in_quotes(names_[use.after->name].text), in_quotes(names_[term.name].text)));
        } else {
          use.after = &term;
        }
      }
    }
  }

  void add_changes(const LayerUse& use) {
    const int objects = object_slot(use.layer);
    const int movement = movement_slot(use.layer);
    const bool is_placed = use.after != nullptr && names_[use.after->name].kind == Name::Kind::object;
    const bool is_dropped = use.before != nullptr && use.after == nullptr;
    const bool is_drawn = !spawns_.empty() && std::ranges::all_of(spawns_, [&](SlotValue spawn) {
      return spawn.slot == objects;
    });
    if (is_drawn) {
      cell_.changes.push_back({objects, any_value, spawns_.front().value});
    } else if (is_placed) {
      const auto value = static_cast<Value>(tests_[use.after->name].front().allowed.width() - 1);
      cell_.changes.push_back({objects, any_value, value});
    } else if (is_dropped || use.removed.any()) {
      cell_.changes.push_back({objects, is_dropped ? any_value : use.removed, 0});
    }

    // An object that takes another's place keeps its movement, but one in a layer that was not named stands.
    const bool is_new = is_placed && !use.is_named_before && !rule_.is_late;
    const bool is_steered =
        is_dropped || is_new || (use.after != nullptr && use.after->modifier != Modifier::none);
    if (is_steered || is_drawn) {
      cell_.changes.push_back({movement, any_value, way_of(use.after)});
    } else if (way_of(use.before) != still) {
      cell_.changes.push_back({movement, only(way_of(use.before)), still});
    }
    if (is_steered && rule_.is_rigid) cell_.rigid_layers.push_back(use.layer);
    if (use.after != nullptr && use.after->modifier == Modifier::random_direction) {
      cell_.draws.push_back({{movement, up}, {movement, down}, {movement, left}, {movement, right}});
    }
  }

  const WrittenRule& rule_;
  const Names& names_;
  const NameTests& tests_;
  boost::container::small_vector<LayerUse, 4> uses_;
  std::vector<SlotValue> spawns_;
  RuleCell cell_;
};

}  // namespace

NameTests tests_of_names(const Script& script, const Names& names) {
  NameTests all;
  for (const Name& name : names.all()) {
    std::vector<Test>& tests = all.emplace_back();
    for (const int index : name.objects) {
      const Object& object = script.objects[index];
      const auto found = std::ranges::find(tests, object_slot(object.layer), &Test::slot);
      (found != tests.end() ? *found : tests.emplace_back(Test{object_slot(object.layer), {}}))
          .allowed.set(object.value);
    }
  }
  return all;
}

std::optional<Rule> lower_variant(const Variant& variant, const WrittenRule& rule, const Names& names,
                                  const NameTests& tests) {
  std::vector<CellLowering> cells;
  cells.reserve(variant.cells.size());
  for (const WrittenCell& cell : variant.cells) {
    if (!cells.emplace_back(rule, names, tests).read_left_side(cell.before)) return std::nullopt;
  }
  Rule lowered{.direction = variant.direction, .commands = rule.commands};
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (variant.cells[index].starts_pattern) lowered.patterns.emplace_back();
    lowered.patterns.back().push_back(cells[index].finish(variant.cells[index]));
  }
  return lowered;
}

}  // namespace levelsmith::puzzlescript
