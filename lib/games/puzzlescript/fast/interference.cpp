#include "games/puzzlescript/fast/interference.hpp"

#include <algorithm>

namespace levelsmith::puzzlescript {
namespace {

template <class Holds>
bool any_cell_of(const Rule& rule, const Holds& holds) {
  return std::ranges::any_of(rule.patterns,
                             [&](const Pattern& pattern) { return std::ranges::any_of(pattern, holds); });
}

/// Whether a cell that `changer` has just been applied to can pass the tests of `wanted`.
bool can_fit_after(const RuleCell& changer, const RuleCell& wanted) {
  return std::ranges::all_of(wanted.tests, [&](const Test& test) {
    Values left = allowed_by(changer, test.slot);
    const auto change = std::ranges::find(changer.changes, test.slot, &SlotChange::slot);
    if (change != changer.changes.end()) left = (left & ~change->from) | only(change->to);
    return left.intersects(test.allowed);
  });
}

bool gives_work(const SlotChange& change, const RuleCell& wanted) {
  const Values allowed = allowed_by(wanted, change.slot);
  const auto is_undone = [&](const SlotChange& own) {
    return own.slot == change.slot && own.from.test(change.to);
  };
  return (allowed.test(change.to) && change.from.intersects(~allowed)) ||
         std::ranges::any_of(wanted.changes, is_undone);
}

}  // namespace

bool can_spoil(const LevelRule& rule, const RuleCell& cell, const Test& test) {
  const bool is_one_run =
      rule.patterns.size() == 1 && std::ranges::none_of(rule.patterns.front(), &RuleCell::after_gap);
  return any_cell_of(rule, [&](const RuleCell& changer) {
    // Two matches of one run never put the same cell of it in the same place.
    if (is_one_run && &changer == &cell) return false;
    const auto spoils = [&](const SlotChange& change) {
      return change.slot == test.slot && change.from.intersects(test.allowed) &&
             !test.allowed.test(change.to);
    };
    return std::ranges::any_of(changer.changes, spoils) && are_compatible(changer, cell);
  });
}

bool can_wake(const LevelRule& one, const LevelRule& other) {
  return any_cell_of(one, [&](const RuleCell& changer) {
    return !changer.changes.empty() && any_cell_of(other, [&](const RuleCell& wanted) {
      return std::ranges::any_of(changer.changes,
                                 [&](const SlotChange& change) { return gives_work(change, wanted); }) &&
             (one.patterns.size() > 1 || can_fit_after(changer, wanted));
    });
  });
}

}  // namespace levelsmith::puzzlescript
