#include "games/puzzlescript/plain/turn.hpp"

#include <algorithm>
#include <utility>

namespace levelsmith::puzzlescript {

Orders TurnPlayer::play(Position& position, Way key) {
  position_ = &position;
  for (int cell = 0; cell < position.cells() && key != still; ++cell) {
    if (!position.holds(cell, script_.player)) continue;
    for (const Test& test : script_.player.tests) {
      if (position.passes(cell, test)) position.at(cell, movement_slot(layer_of(test.slot))) = key;
    }
  }
  seen_.assign(position.slots, only(0));
  for (int cell = 0; cell < position.cells(); ++cell) {
    for (int slot = 0; slot < position.slots; ++slot) seen_[slot].set(position.at(cell, slot));
  }

  const Position pushed = position;
  std::vector<bool> banned(script_.early.size());
  while (true) {
    orders_ = {};
    rigid_marks_.assign(position.cells() * script_.layers.size(), 0);
    run_phase(script_.early, banned);
    for (int layer = 0; layer < std::ssize(script_.layers); ++layer) move_layer(layer);
    if (!ban_blocked_groups(banned)) break;
    position = pushed;
  }
  stop_movements();
  run_phase(script_.late, std::vector<bool>(script_.late.size()));
  stop_movements();
  return orders_;
}

void TurnPlayer::run_phase(const Phase& phase, const std::vector<bool>& banned) {
  // Changes before a loop also send it round again, and all the loops of a phase share one limit.
  std::int64_t changes = changes_;
  std::int64_t counted_changes = counted_changes_;
  int rounds = 0;
  int decorating_rounds = 0;
  for (std::size_t index = 0; index < phase.size();) {
    const Group& group = phase[index];
    if (!banned[index]) run_group(group);
    ++index;
    if (!group.loops_to || std::exchange(changes, changes_) == changes_) continue;
    if (std::exchange(counted_changes, counted_changes_) != counted_changes_) {
      if (++rounds > max_passes) return;
    } else if (++decorating_rounds > max_passes) {
      continue;
    }
    index = *group.loops_to;
  }
}

void TurnPlayer::run_group(const Group& group) {
  if (group.is_random) return run_random_group(group);
  for (int pass = 0; pass < max_passes; ++pass) {
    const std::int64_t before = changes_;
    for (const Rule& rule : group.rules) run_rule(rule, group.rigid_number);
    if (changes_ == before) break;
  }
}

void TurnPlayer::run_random_group(const Group& group) {
  std::vector<std::pair<const Rule*, Matches>> options;
  for (const Rule& rule : group.rules) {
    if (Matches matches = find_matches(rule); !matches.empty())
      options.emplace_back(&rule, std::move(matches));
  }
  if (options.empty()) return;
  const auto& [rule, matches] = random_.pick(options);
  std::vector<const Match*> tuple;
  for (const std::vector<Match>& of_pattern : matches) tuple.push_back(&random_.pick(of_pattern));
  apply(*rule, tuple, 0);
  give_orders(*rule);
}

void TurnPlayer::run_rule(const Rule& rule, int rigid_number) {
  const Matches matches = find_matches(rule);
  if (matches.empty()) return;
  give_orders(rule);
  const auto replaces = [](const Pattern& pattern) {
    return std::ranges::any_of(
        pattern, [](const RuleCell& cell) { return !cell.changes.empty() || !cell.draws.empty(); });
  };
  if (std::ranges::none_of(rule.patterns, replaces)) return;

  // Every way to take one match of each pattern, with the first varying fastest.
  std::vector<const Match*> tuple;
  for (const std::vector<Match>& of_pattern : matches) tuple.push_back(of_pattern.data());
  for (std::size_t carry = 0; carry < tuple.size();) {
    spend(rule, static_cast<int>(tuple.size()));
    apply(rule, tuple, rigid_number);
    for (carry = 0; carry < tuple.size() && tuple[carry] == &matches[carry].back(); ++carry) {
      tuple[carry] = matches[carry].data();
    }
    if (carry < tuple.size()) ++tuple[carry];
  }
}

TurnPlayer::Matches TurnPlayer::find_matches(const Rule& rule) {
  spend(rule, 1);
  if (!can_pass_tests(rule, seen_)) return {};
  const Position& position = *position_;
  const bool is_by_rows = rule.direction >= left;
  const int lines = is_by_rows ? position.height : position.width;
  const int length = is_by_rows ? position.width : position.height;
  Matches matches;
  Match match;
  for (const Pattern& pattern : rule.patterns) {
    // Most cells fail at a glance.
    spend(rule, position.cells() / 8);
    std::vector<Match> found;
    for (int line = 0; line < lines; ++line) {
      for (int step = 0; step < length; ++step) {
        const int cell = is_by_rows ? position.cell(step, line) : position.cell(line, step);
        if (fits(pattern.front(), cell)) extend_match(rule, pattern, match, cell, found);
      }
    }
    if (found.empty()) return {};
    matches.push_back(std::move(found));
  }
  return matches;
}

void TurnPlayer::extend_match(const Rule& rule, const Pattern& pattern, Match& match, int cell,
                              std::vector<Match>& found) {
  match.push_back(cell);
  if (match.size() == pattern.size()) {
    if (found.size() == max_matches) refuse_long_move(script_.line_of(rule));
    found.push_back(match);
  } else {
    const RuleCell& next = pattern[match.size()];
    const int room = position_->room(cell, rule.direction);
    const int reach = next.after_gap ? room : std::min(room, 1);
    spend(rule, reach);
    for (int steps = 1; steps <= reach; ++steps) {
      const int there = cell + steps * position_->stride(rule.direction);
      if (fits(next, there)) extend_match(rule, pattern, match, there, found);
    }
  }
  match.pop_back();
}

bool TurnPlayer::fits(const RuleCell& wanted, int cell) const {
  return std::ranges::all_of(wanted.tests, [&](const Test& test) { return position_->passes(cell, test); });
}

void TurnPlayer::apply(const Rule& rule, const std::vector<const Match*>& tuple, int rigid_number) {
  // An earlier replacement may have spoilt a match.
  for (std::size_t pattern = 0; pattern < tuple.size(); ++pattern) {
    for (std::size_t index = 0; index < tuple[pattern]->size(); ++index) {
      if (!fits(rule.patterns[pattern][index], (*tuple[pattern])[index])) return;
    }
  }
  for (std::size_t pattern = 0; pattern < tuple.size(); ++pattern) {
    for (std::size_t index = 0; index < tuple[pattern]->size(); ++index) {
      replace(rule.patterns[pattern][index], (*tuple[pattern])[index], rigid_number);
    }
  }
}

void TurnPlayer::replace(const RuleCell& wanted, int cell, int rigid_number) {
  for (const SlotChange& change : wanted.changes) {
    if (change.from.test(position_->at(cell, change.slot))) put(cell, change.slot, change.to);
  }
  for (const std::vector<SlotValue>& draw : wanted.draws) {
    const SlotValue drawn = random_.pick(draw);
    put(cell, drawn.slot, drawn.value);
  }
  int* const marks = &rigid_marks_[cell * script_.layers.size()];
  if (std::ranges::all_of(wanted.rigid_layers, [&](int layer) { return marks[layer] != 0; })) return;
  for (const int layer : wanted.rigid_layers) marks[layer] |= rigid_number;
  ++changes_;
  ++counted_changes_;
}

void TurnPlayer::put(int cell, int slot, Value value) {
  const Value old = std::exchange(position_->at(cell, slot), value);
  seen_[slot].set(value);
  if (old != value) ++changes_;
  if (counted_[slot][old] != counted_[slot][value]) ++counted_changes_;
}

void TurnPlayer::give_orders(const Rule& rule) {
  matched[rule.source] = true;
  const auto give = [&](bool is_given, int& line) {
    if (is_given && line == 0) line = script_.line_of(rule);
  };
  give(rule.commands.cancel, orders_.cancel);
  give(rule.commands.restart, orders_.restart);
  give(rule.commands.win, orders_.win);
  give(rule.commands.again, orders_.again);
  give(rule.commands.checkpoint, orders_.checkpoint);
}

void TurnPlayer::spend(const Rule& rule, int tries) {
  work += tries;
  if (work > max_move_work) refuse_long_move(script_.line_of(rule));
}

void TurnPlayer::move_layer(int layer) {
  Position& position = *position_;
  if (seen_[movement_slot(layer)] == only(still)) return;
  for (bool has_moved = true; std::exchange(has_moved, false);) {
    for (int cell = 0; cell < position.cells(); ++cell) {
      const auto way = static_cast<Way>(position.at(cell, movement_slot(layer)));
      if (way == still) continue;
      if (way != action) {
        if (position.room(cell, way) == 0) continue;
        Value& target = position.at(cell + position.stride(way), object_slot(layer));
        if (target != 0) continue;
        target = std::exchange(position.at(cell, object_slot(layer)), 0);
      }
      position.at(cell, movement_slot(layer)) = still;
      has_moved = true;
    }
  }
}

bool TurnPlayer::ban_blocked_groups(std::vector<bool>& banned) {
  const auto layers = static_cast<int>(script_.layers.size());
  bool has_banned = false;
  for (int cell = 0; cell < position_->cells(); ++cell) {
    for (int layer = 0; layer < layers; ++layer) {
      const int mark = rigid_marks_[cell * layers + layer];
      if (mark == 0 || position_->at(cell, movement_slot(layer)) == still) continue;
      const auto group = std::ranges::find(script_.early, mark, &Group::rigid_number);
      if (group != script_.early.end() && !banned[group - script_.early.begin()]) {
        banned[group - script_.early.begin()] = true;
        has_banned = true;
      }
      break;
    }
  }
  return has_banned;
}

void TurnPlayer::stop_movements() {
  for (std::size_t index = movement_slot(0); index < position_->values.size(); index += 2)
    position_->values[index] = still;
}

}  // namespace levelsmith::puzzlescript
