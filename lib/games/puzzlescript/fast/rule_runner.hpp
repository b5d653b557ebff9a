#pragma once

#include <array>
#include <span>
#include <vector>

#include "games/puzzlescript/fast/matcher.hpp"

namespace levelsmith::puzzlescript {

/// The lanes in which each command has been given.
struct LaneOrders {
  Lanes cancel;
  Lanes restart;
  Lanes win;
  Lanes again;
};

/// Runs the rules of a phase in some lanes.
class RuleRunner {
 public:
  RuleRunner(const Program& program, Planes& planes)
      : matcher(program, planes), matched(program.decorating.size()), program_(program), planes_(planes) {
    std::size_t most = 0;
    for (const std::vector<GroupCode>& phase : program.phases) {
      for (const GroupCode& group : phase) {
        for (const RuleCode& rule : group.rules) most = std::max(most, rule.patterns.size());
      }
    }
    choices_.resize(most);
  }

  void run_phase(const std::vector<GroupCode>& groups, Lanes lanes) {
    // Lanes go round a loop together. One that is done with it finds nothing to do, and is not counted.
    Lanes changed;
    std::array<Lanes, 8> rounds{};
    for (std::size_t index = 0; index < groups.size();) {
      const GroupCode& group = groups[index++];
      changed |= run_group(group, lanes & ~banned[group.rigid_number]);
      if (!group.loops_to || !changed.any()) continue;
      lanes &= ~count_round(rounds, changed);
      if ((std::exchange(changed, {}) & lanes).any()) index = *group.loops_to;
    }
  }

  Matcher matcher;
  LaneOrders orders;
  /// For each of `Script::rule_lines`, whether it has ever matched.
  std::vector<std::uint16_t> matched;
  /// By rigid number. The first stays empty.
  std::array<Lanes, 1 << rigid_number_bits> banned{};

 private:
  /// A pattern whose places or count matter, and how far the tuples have come in it.
  struct Choice {
    const PatternCode* pattern = nullptr;
    MatchList matches;
    const LaneMatch* match = nullptr;
    /// Those of this match and of the later patterns' matches.
    Lanes lanes;
  };

  /// Adds one to the lanes' counters, which lie a bit to a word. Returns those that are now past the limit.
  static Lanes count_round(std::array<Lanes, 8>& rounds, const Lanes& lanes) {
    Lanes carry = lanes;
    Lanes is_past = lanes;
    for (std::size_t bit = 0; bit < rounds.size(); ++bit) {
      rounds[bit] ^= carry;
      carry &= ~rounds[bit];
      is_past &= (((max_passes + 1) >> bit) & 1) != 0 ? rounds[bit] : ~rounds[bit];
    }
    return is_past;
  }

  Lanes run_group(const GroupCode& group, Lanes lanes) {
    Lanes changed;
    std::uint64_t awake = ~std::uint64_t{0};
    // In a large group, rules share a bit, and none may clear it for the others.
    const bool is_small = group.rules.size() <= word_bits;
    for (int pass = 0; pass < max_passes; ++pass) {
      Lanes changed_now;
      std::uint64_t bit = 1;
      matcher.effort += group.rules.size();
      for (const RuleCode& rule : group.rules) {
        const bool is_awake = (awake & bit) != 0;
        if (is_small) awake &= ~bit;
        bit = std::rotl(bit, 1);
        if (!is_awake || !may_match(rule)) continue;
        const Lanes changes = run_rule(rule, lanes, group.rigid_number);
        if (changes.any()) awake |= rule.wakes;
        changed_now |= changes;
      }
      if (!changed_now.any()) break;
      changed |= changed_now;
      lanes = changed_now;
    }
    return changed;
  }

  [[nodiscard]] bool may_match(const RuleCode& rule) const {
    for (const PatternCode& pattern : rule.patterns) {
      for (const Run& run : pattern.runs) {
        if (!matcher.may_match(run)) return false;
      }
    }
    return true;
  }

  Lanes run_rule(const RuleCode& rule, Lanes lanes, int rigid_number) {
    std::size_t count = 0;
    for (const PatternCode& pattern : rule.patterns) {
      Choice& choice = choices_[count];
      matcher.find(rule, pattern, lanes, choice.matches);
      matcher.spend(rule, 1 + choice.matches.size());
      if (choice.matches.size() == 0) return {};
      lanes = {};
      for (const LaneMatch& match : choice.matches) lanes |= match.lanes;
      if (pattern.need == PatternCode::Need::presence) continue;
      if (pattern.need == PatternCode::Need::count) {
        close_up(choice.matches);
      } else if (rule.sorts_by_rows) {
        sort_by_rows(choice.matches);
      }
      choice.pattern = &pattern;
      ++count;
    }
    matched[rule.source] = 1;
    if (rule.commands.steer_play()) give_orders(rule, lanes);
    return count == 0 ? Lanes{} : apply_tuples(rule, count, lanes, rigid_number);
  }

  void give_orders(const RuleCode& rule, const Lanes& lanes) {
    if (rule.commands.cancel) orders.cancel |= lanes;
    if (rule.commands.restart) orders.restart |= lanes;
    if (rule.commands.win) orders.win |= lanes;
    if (rule.commands.again) orders.again |= lanes;
  }

  /// Leaves each lane as many matches as it had, at the front of the list.
  static void close_up(MatchList& matches) {
    LaneMatch* end = matches.begin();
    for (const LaneMatch& match : matches) {
      Lanes carry = match.lanes;
      for (LaneMatch* earlier = matches.begin(); earlier != end && carry.any(); ++earlier) {
        const Lanes both = earlier->lanes & carry;
        earlier->lanes |= carry;
        carry = both;
      }
      if (carry.any()) end++->lanes = carry;
    }
    matches.end_at(end);
  }

  void sort_by_rows(MatchList& matches) const {
    const auto count = static_cast<std::int64_t>(matches.size());
    std::int64_t place = 0;
    for (LaneMatch& match : matches) match.order = match.starts[0] % program_.start.height * count + place++;
    matches.sort();
  }

  /// Takes one match of each pattern in every way, with the first varying fastest.
  Lanes apply_tuples(const RuleCode& rule, std::size_t count, const Lanes& lanes, int rigid_number) {
    Lanes changed;
    Choice* const last = &choices_[count - 1];
    last->match = last->matches.begin();
    for (Choice* choice = last; choice <= last;) {
      const Lanes& outer = choice == last ? lanes : choice[1].lanes;
      if (choice == choices_.data()) {
        matcher.spend(rule, choice->matches.size() * count);
        for (const LaneMatch& match : choice->matches) {
          choice->match = &match;
          const Lanes common = outer & match.lanes;
          if (common.any()) changed |= apply({choice, count}, common, rigid_number);
        }
      } else if (choice->match != choice->matches.end()) {
        choice->lanes = outer & choice->match->lanes;
        if (choice->lanes.any()) {
          --choice;
          choice->match = choice->matches.begin();
        } else {
          ++choice->match;
        }
        continue;
      }
      if (++choice <= last) ++choice->match;
    }
    return changed;
  }

  Lanes apply(std::span<const Choice> tuple, Lanes lanes, int rigid_number) {
    for (const Choice& choice : tuple) {
      const int* start = choice.match->starts.data();
      for (const Run& run : choice.pattern->runs) {
        for (const Probe& probe : run.rechecks) lanes &= planes_.passing(probe, *start);
        ++start;
      }
    }
    Lanes changed;
    if (!lanes.any()) return changed;
    for (const Choice& choice : tuple) {
      const int* start = choice.match->starts.data();
      for (const Run& run : choice.pattern->runs) {
        for (const Transfer& transfer : run.transfers)
          changed |= apply(transfer, *start + transfer.offset, lanes);
        for (const RigidMark& mark : run.marks)
          changed |= apply(mark, *start + mark.offset, lanes, rigid_number);
        ++start;
      }
    }
    return changed;
  }

  Lanes apply(const Transfer& transfer, int cell, const Lanes& lanes) {
    Lanes moved;
    for (const int plane : transfer.from) {
      if (planes_.is_occupied(plane, cell)) moved |= planes_.take(plane, cell, lanes);
    }
    if (moved.any()) {
      planes_.add(transfer.to, cell, moved);
      planes_.touch(transfer.slot, cell);
    }
    return moved;
  }

  Lanes apply(const RigidMark& mark, int cell, const Lanes& lanes, int rigid_number) {
    Lanes fresh;
    for (const int layer : mark.layers) {
      Lanes unmarked = lanes;
      for (int bit = 0; bit < rigid_number_bits; ++bit)
        unmarked &= ~planes_.at(program_.moving_layers[layer].marks + bit, cell);
      fresh |= unmarked;
    }
    if (!fresh.any()) return fresh;
    for (const int layer : mark.layers) {
      for (int bit = 0; bit < rigid_number_bits; ++bit) {
        if (((rigid_number >> bit) & 1) != 0)
          planes_.add(program_.moving_layers[layer].marks + bit, cell, fresh);
      }
    }
    return fresh;
  }

  const Program& program_;
  Planes& planes_;
  std::vector<Choice> choices_;
};

}  // namespace levelsmith::puzzlescript
