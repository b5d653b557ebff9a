#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/random.hpp"
#include "games/puzzlescript/plain/position.hpp"
#include "games/puzzlescript/plain/rulebook.hpp"

namespace levelsmith::puzzlescript {

/// For each command, the line of the first rule that gave it in a turn, or 0.
struct Orders {
  int cancel = 0;
  int restart = 0;
  int win = 0;
  int again = 0;
  int checkpoint = 0;
};

/// Plays single turns, a cell at a time, as the language defines them.
class TurnPlayer {
 public:
  explicit TurnPlayer(const Rulebook& rules)
      : matched(rules.script.rule_lines.size()), script_(rules.script), counted_(rules.counted) {}

  /// Moves the players, and then runs the rules, the movements and the late rules. Obeys no command.
  Orders play(Position& position, Way key);

  /// For each of `Script::rule_lines`, whether it has matched. The caller clears these two.
  std::vector<bool> matched;
  std::int64_t work = 0;

 private:
  /// The cells that a pattern lies on.
  using Match = std::vector<int>;
  /// For each pattern of a rule.
  using Matches = std::vector<std::vector<Match>>;

  void run_phase(const Phase& phase, const std::vector<bool>& banned);
  void run_group(const Group& group);
  void run_random_group(const Group& group);
  void run_rule(const Rule& rule, int rigid_number);

  Matches find_matches(const Rule& rule);
  void extend_match(const Rule& rule, const Pattern& pattern, Match& match, int cell,
                    std::vector<Match>& found);
  [[nodiscard]] bool fits(const RuleCell& wanted, int cell) const;
  void apply(const Rule& rule, const std::vector<const Match*>& tuple, int rigid_number);
  void replace(const RuleCell& wanted, int cell, int rigid_number);
  void put(int cell, int slot, Value value);
  void give_orders(const Rule& rule);
  void spend(const Rule& rule, int tries);

  void move_layer(int layer);
  /// True if a group was newly banned.
  bool ban_blocked_groups(std::vector<bool>& banned);
  void stop_movements();

  const Script& script_;
  const Classes& counted_;
  Position* position_ = nullptr;
  Orders orders_;
  /// What each slot has held in this turn, to pass over rules quickly.
  SlotValues seen_;
  /// For each cell and layer, the numbers of the rigid groups that moved it, ORed as the official engine
  /// does.
  std::vector<int> rigid_marks_;
  std::int64_t changes_ = 0;
  std::int64_t counted_changes_ = 0;
  /// Only decoration depends on it.
  Random random_{0};
};

}  // namespace levelsmith::puzzlescript
