#include "games/puzzlescript/language/expansion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "games/puzzlescript/language/scanner.hpp"

namespace levelsmith::puzzlescript {
namespace {

bool is_relative(const Term& term) {
  return term.modifier >= Modifier::forward && term.modifier <= Modifier::perpendicular;
}

bool is_loose(const Term& term) {
  return term.modifier >= Modifier::parallel;
}

std::vector<int> movements_of(Modifier loose, Way direction) {
  if (loose == Modifier::moving) return {up, down, left, right, action};
  if (loose == Modifier::orthogonal) return {up, down, left, right};
  const bool is_level = direction >= left;
  if (loose == Modifier::horizontal || loose == (is_level ? Modifier::parallel : Modifier::perpendicular)) {
    return {left, right};
  }
  return {up, down};
}

/// A loose movement or a property on the left side, and the terms that take the same choice.
struct Unknown {
  struct Use {
    std::size_t cell;
    bool is_after;
    std::size_t term;
  };

  bool is_movement = false;
  std::size_t cell = 0;
  Term term;
  std::vector<int> choices;
  std::vector<Use> uses;

  [[nodiscard]] bool is_same(const Term& other) const {
    return is_movement ? other == term : other.name == term.name;
  }
};

class RuleExpander {
 public:
  RuleExpander(const WrittenRule& rule, const Script& script, const Names& names, Allowance& allowance)
      : rule_(rule), script_(script), names_(names), allowance_(allowance), cells_(rule.cells) {}

  std::vector<Variant> run() {
    bool has_direction = false;
    for (WrittenCell& cell : cells_) {
      drop_repeated_negations(cell);
      for (Terms* terms : {&cell.before, &cell.after}) {
        resolve_names(*terms);
        has_direction = has_direction || !cell.starts_pattern || std::ranges::any_of(*terms, is_relative);
      }
    }
    for (const Way direction : rule_.directions) {
      add_variants(turned(direction));
      if (!has_direction) break;
    }
    return without_repeats();
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw ScriptError(rule_.line, cause); }

  void spend(std::int64_t rules, std::int64_t terms) {
    allowance_.rules -= rules;
    allowance_.terms -= terms;
    if (allowance_.rules >= 0 && allowance_.terms >= 0) return;
    fail(fmt::format("with this one, the rules expand to more than {} rules or {} terms", max_expanded_rules,
                     max_rule_terms));
  }

  /// `no X` on both sides removes nothing. The editor does not look at the term after one that it drops.
  static void drop_repeated_negations(WrittenCell& cell) {
    for (std::size_t index = 0; index < cell.after.size(); ++index) {
      const Term term = cell.after[index];
      if (term.modifier != Modifier::no || std::ranges::find(cell.before, term) == cell.before.end())
        continue;
      cell.after.erase(cell.after.begin() + static_cast<std::ptrdiff_t>(index));
    }
  }

  /// Splits aggregates, and gives objects their own names, which are the first in `Names` to mean them.
  void resolve_names(Terms& terms) {
    for (std::size_t index = 0, written = terms.size(); index < written; ++index) {
      const Name& name = names_[terms[index].name];
      spend(0, std::ssize(name.objects));
      if (name.kind == Name::Kind::property) continue;
      terms[index].name = own_name(name.objects.front());
      for (std::size_t part = 1; part < name.objects.size(); ++part) {
        terms.push_back({terms[index].modifier, own_name(name.objects[part])});
      }
    }
  }

  [[nodiscard]] int own_name(int object) const { return *names_.find(script_.objects[object].name); }

  [[nodiscard]] Variant turned(Way direction) const {
    // For each direction: forward, backward, turned left, turned right.
    constexpr std::array<std::array<Way, 4>, 4> turns{
        {{up, down, left, right}, {down, up, right, left}, {left, right, down, up}, {right, left, up, down}}};
    Variant variant{direction, cells_};
    for (WrittenCell& cell : variant.cells) {
      for (Terms* terms : {&cell.before, &cell.after}) {
        for (Term& term : *terms) {
          const int turn = static_cast<int>(term.modifier) - static_cast<int>(Modifier::forward);
          if (turn >= 0 && turn < 4) term.modifier = static_cast<Modifier>(turns[direction - up][turn]);
        }
      }
    }
    if ((direction == up || direction == left) && std::ranges::none_of(cells_, &WrittenCell::after_gap)) {
      variant.direction = direction == up ? down : right;
      reverse_patterns(variant.cells);
    }
    return variant;
  }

  static void reverse_patterns(std::vector<WrittenCell>& cells) {
    for (auto first = cells.begin(); first != cells.end();) {
      const auto end = std::ranges::find_if(first + 1, cells.end(), &WrittenCell::starts_pattern);
      first->starts_pattern = false;
      std::reverse(first, end);
      first->starts_pattern = true;
      first = end;
    }
  }

  [[nodiscard]] bool is_open_property(const Term& term) const {
    return names_[term.name].kind == Name::Kind::property && term.modifier != Modifier::no &&
           term.modifier != Modifier::random;
  }

  /// The properties that appear in some cell where they did not stand before.
  [[nodiscard]] std::set<int> carried_properties(const Variant& variant) const {
    std::set<int> carried;
    for (const WrittenCell& cell : variant.cells) {
      for (const Term& term : cell.after) {
        const auto is_source = [&](const Term& old) {
          return old.name == term.name && is_open_property(old);
        };
        if (is_open_property(term) && std::ranges::none_of(cell.before, is_source)) carried.insert(term.name);
      }
    }
    return carried;
  }

  /// The slowest to vary first: movements from the last cell back, then properties from the first.
  [[nodiscard]] std::vector<Unknown> find_unknowns(const Variant& variant,
                                                   const std::set<int>& carried) const {
    std::vector<Unknown> unknowns;
    const auto add = [&](bool is_movement, std::size_t cell, const Term& term, std::vector<int> choices) {
      for (const Unknown& known : unknowns) {
        if (known.is_movement == is_movement && known.cell == cell && known.is_same(term)) return;
      }
      // Each has two choices at least, so this many are far past the limit.
      if (unknowns.size() < 32) unknowns.push_back({is_movement, cell, term, std::move(choices), {}});
    };
    for (std::size_t cell = variant.cells.size(); cell-- > 0;) {
      for (const Term& term : variant.cells[cell].before) {
        if (is_loose(term)) add(true, cell, term, movements_of(term.modifier, variant.direction));
      }
    }
    for (std::size_t cell = 0; cell < variant.cells.size(); ++cell) {
      for (const Term& term : variant.cells[cell].before) {
        if (!is_open_property(term)) continue;
        const std::vector<int>& objects = names_[term.name].objects;
        const auto is_apart = [&](int object) {
          return script_.objects[object].layer != script_.objects[objects.front()].layer;
        };
        if (!carried.contains(term.name) && std::ranges::none_of(objects, is_apart)) continue;
        std::vector<int> choices;
        choices.reserve(objects.size());
        for (const int object : objects) choices.push_back(own_name(object));
        add(false, cell, term, std::move(choices));
      }
    }
    return unknowns;
  }

  /// The one in the term's own cell; or else the only one like it; or else, for a movement, the only one with
  /// the same word.
  static Unknown* find_source(std::vector<Unknown>& unknowns, bool is_movement, std::size_t cell,
                              const Term& term) {
    for (int closeness = 0; closeness < (is_movement ? 3 : 2); ++closeness) {
      const auto fits = [&](const Unknown& unknown) {
        if (unknown.is_movement != is_movement) return false;
        if (closeness == 2) return unknown.term.modifier == term.modifier;
        return unknown.is_same(term) && (closeness == 1 || unknown.cell == cell);
      };
      if (std::ranges::count_if(unknowns, fits) == 1) return &*std::ranges::find_if(unknowns, fits);
    }
    return nullptr;
  }

  void link(std::vector<Unknown>& unknowns, const Term& term, Unknown::Use use, bool is_carried) const {
    if (is_loose(term)) {
      Unknown* const source = find_source(unknowns, true, use.cell, term);
      if (source == nullptr) {
        fail("the left side does not tell which way " + in_quotes(names_[term.name].text) + " is to move");
      }
      source->uses.push_back(use);
    }
    if (!is_open_property(term)) return;
    if (Unknown* const source = find_source(unknowns, false, use.cell, term)) {
      source->uses.push_back(use);
    } else if (is_carried) {
      fail("the left side does not tell which object " + in_quotes(names_[term.name].text) + " is to be");
    }
  }

  void add_variants(Variant variant) {
    const std::set<int> carried = carried_properties(variant);
    std::vector<Unknown> unknowns = find_unknowns(variant, carried);
    std::int64_t count = 1;
    for (const Unknown& unknown : unknowns) {
      count = std::min<std::int64_t>(count * std::ssize(unknown.choices), max_expanded_rules + 1);
    }
    spend(count, 0);
    for (std::size_t cell = 0; cell < variant.cells.size(); ++cell) {
      for (const bool is_after : {false, true}) {
        const Terms& terms = is_after ? variant.cells[cell].after : variant.cells[cell].before;
        spend(0, count * std::max<std::int64_t>(std::ssize(terms), 1));
        for (std::size_t index = 0; index < terms.size(); ++index) {
          link(unknowns, terms[index], {cell, is_after, index}, carried.contains(terms[index].name));
        }
      }
    }
    for (std::int64_t number = 0; number < count; ++number) {
      std::int64_t stride = count;
      for (const Unknown& unknown : unknowns) {
        stride /= std::ssize(unknown.choices);
        choose(variant, unknown, unknown.choices[number / stride % std::ssize(unknown.choices)]);
      }
      variants_.push_back(variant);
    }
  }

  static void choose(Variant& variant, const Unknown& unknown, int choice) {
    for (const Unknown::Use& use : unknown.uses) {
      WrittenCell& cell = variant.cells[use.cell];
      Term& term = (use.is_after ? cell.after : cell.before)[use.term];
      if (unknown.is_movement) {
        term.modifier = static_cast<Modifier>(choice);
      } else {
        term.name = choice;
      }
    }
  }

  /// Of equal variants, the last stays.
  std::vector<Variant> without_repeats() {
    const bool has_length = !std::ranges::all_of(cells_, &WrittenCell::starts_pattern);
    std::set<std::u32string> seen;
    std::vector<Variant> kept;
    std::ranges::reverse(variants_);
    for (Variant& variant : variants_) {
      std::u32string key(1, has_length ? variant.direction : still);
      for (const WrittenCell& cell : variant.cells) {
        for (const Terms* terms : {&cell.before, &cell.after}) {
          for (const Term& term : *terms)
            key += static_cast<char32_t>(term.name * 32 + static_cast<int>(term.modifier) + 1);
          key += U'\0';
        }
      }
      if (seen.insert(std::move(key)).second) kept.push_back(std::move(variant));
    }
    std::ranges::reverse(kept);
    return kept;
  }

  const WrittenRule& rule_;
  const Script& script_;
  const Names& names_;
  Allowance& allowance_;
  std::vector<WrittenCell> cells_;
  std::vector<Variant> variants_;
};

}  // namespace

std::vector<Variant> expand_rule(const WrittenRule& rule, const Script& script, const Names& names,
                                 Allowance& allowance) {
  return RuleExpander(rule, script, names, allowance).run();
}

}  // namespace levelsmith::puzzlescript
