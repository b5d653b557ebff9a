#include "games/puzzlescript/fast/reach.hpp"

#include <algorithm>
#include <utility>

namespace levelsmith::puzzlescript {
namespace {

/// Where one value of a layer can be, with each movement.
struct Whereabouts {
  std::array<CellSet, way_count> with;
  CellSet anyhow;
  /// A bit for each of `with` that is not empty.
  unsigned ways = 0;

  bool add(int way, const CellSet& one, const CellSet& other) {
    if (!with[way].add_common(one, other)) return false;
    anyhow.add(with[way]);
    ways |= 1U << way;
    return true;
  }

  bool add(const Whereabouts& other) {
    bool has_grown = false;
    for (int way = 0; way < way_count; ++way) {
      if (other.has(way)) has_grown = add(way, other.with[way], other.with[way]) || has_grown;
    }
    return has_grown;
  }

  [[nodiscard]] bool has(int way) const { return ((ways >> way) & 1) != 0; }

  void clear() {
    for (CellSet& cells : with) cells.clear();
    anyhow.clear();
    ways = 0;
  }
};

class ReachFinder {
 public:
  ReachFinder(const LevelRules& rules, const Position& start)
      : rules_(rules), start_(start), none_(start.cells()), all_(none_) {
    reach_.inner.fill(none_);
    for (int cell = 0; cell < start.cells(); ++cell) {
      all_.add(cell);
      for (const Way way : {up, down, left, right}) {
        if (start.room(cell, way) > 0) reach_.inner[way].add(cell);
      }
    }
    for (int slot = 0; slot < start.slots; ++slot) {
      std::vector<CellSet>& sets = reach_.at_rest.emplace_back(rules.classes[slot].size(), none_);
      for (int cell = 0; cell < start.cells(); ++cell)
        sets[rules.classes[slot][start.at(cell, slot)]].add(cell);
      if (is_movement(slot)) continue;
      values_.push_back(rules.reduced(slot, ~Values{}));
      std::vector<int>& places = places_.emplace_back(sets.size());
      values_.back().for_each([&](int value) {
        places[value] = static_cast<int>(now_.size());
        now_.emplace_back().with.fill(none_);
        now_.back().anyhow = none_;
      });
    }
    reach_.ever = reach_.at_rest;
    reach_.movers.resize(values_.size());
  }

  Reach run() {
    for (int round = 0; play_turn(round >= patient_rounds); ++round) {
    }
    return std::move(reach_);
  }

 private:
  /// After so many rounds, what still spreads is taken to get everywhere that anything changes.
  static constexpr int patient_rounds = 4;

  [[nodiscard]] int layers() const { return static_cast<int>(values_.size()); }
  Whereabouts& now(int layer, int value) { return now_[places_[layer][value]]; }

  bool add(int layer, int value, int way, const CellSet& one, const CellSet& other) {
    if (!now(layer, value).add(way, one, other)) return false;
    reach_.ever[object_slot(layer)][value].add_common(one, other);
    reach_.ever[movement_slot(layer)][way].add_common(one, other);
    if (way != still) reach_.movers[layer].set(value);
    return true;
  }

  bool play_turn(bool hurries) {
    for (int layer = 0; layer < layers(); ++layer) {
      values_[layer].for_each([&](int value) {
        now(layer, value).clear();
        add(layer, value, still, reach_.at_rest[object_slot(layer)][value], all_);
      });
    }
    for (const Test& test : rules_.script->player.tests) {
      const int layer = layer_of(test.slot);
      rules_.reduced(test.slot, test.allowed).for_each([&](int value) {
        for (int way = up; way < way_count; ++way)
          add(layer, value, way, now(layer, value).with[still], all_);
      });
    }
    run_phase(rules_.phases[0]);
    for (int layer = 0; layer < layers(); ++layer) move_layer(layer);
    run_phase(rules_.phases[1]);

    bool has_grown = false;
    for (int layer = 0; layer < layers(); ++layer) {
      values_[layer].for_each([&](int value) {
        CellSet& at_rest = reach_.at_rest[object_slot(layer)][value];
        CellSet fresh = now(layer, value).anyhow;
        fresh.remove(at_rest);
        if (!at_rest.add(fresh)) return;
        has_grown = true;
        changing_.add(fresh);
        if (hurries) at_rest.add(changing_);
      });
    }
    return has_grown;
  }

  static bool join(std::vector<Whereabouts>& sum, const std::vector<Whereabouts>& more) {
    bool has_grown = sum.empty();
    if (sum.empty()) sum = more;
    for (std::size_t index = 0; index < more.size(); ++index)
      has_grown = sum[index].add(more[index]) || has_grown;
    return has_grown;
  }

  void run_phase(const std::vector<LevelGroup>& groups) {
    std::vector<Whereabouts> after_round;
    // A loop that reaches its limit ends the phase.
    std::vector<Whereabouts> cut_short;
    for (std::size_t index = 0; index < groups.size();) {
      const LevelGroup& group = groups[index++];
      for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (const LevelRule& rule : group.rules) has_grown = run_rule(rule) || has_grown;
      }
      if (group.rigid_number == 0) remove_swept(group);
      if (!group.loops_to) continue;
      const bool has_grown = join(after_round, now_);
      join(now_, after_round);
      if (has_grown) {
        index = *group.loops_to;
      } else {
        join(cut_short, std::exchange(after_round, {}));
      }
    }
    join(now_, cut_short);
  }

  /// After `[ Marker ] -> [ ]` there is no marker, so keys need no room for what lasts less than a turn.
  void remove_swept(const LevelGroup& group) {
    for (const LevelRule& rule : group.rules) {
      const RuleCell& cell = rule.patterns.front().front();
      if (rule.patterns.size() > 1 || rule.patterns.front().size() > 1 || cell.tests.size() > 1) continue;
      for (const SlotChange& change : cell.changes) {
        if (is_movement(change.slot) || (!cell.tests.empty() && cell.tests.front().slot != change.slot))
          continue;
        (change.from & ~made_by(group, change.slot)).for_each([&](int value) {
          now(layer_of(change.slot), value).clear();
        });
      }
    }
  }

  static Values made_by(const LevelGroup& group, int slot) {
    Values made;
    for (const LevelRule& rule : group.rules) {
      for (const Pattern& pattern : rule.patterns) {
        for (const RuleCell& cell : pattern) {
          for (const SlotChange& change : cell.changes) made |= only(change.to).kept_if(change.slot == slot);
        }
      }
    }
    return made;
  }

  void keep_fitting(const RuleCell& cell, CellSet& cells) {
    for (const Test& test : cell.tests) {
      if (is_movement(test.slot)) continue;
      const int layer = layer_of(test.slot);
      const Values ways = allowed_by(cell, movement_slot(layer));
      const int way = ways.test(way_count) ? -1 : ways.width() - 1;
      CellSet fitting = none_;
      test.allowed.for_each(
          [&](int value) { fitting.add(way < 0 ? now(layer, value).anyhow : now(layer, value).with[way]); });
      cells.keep(fitting);
    }
  }

  bool run_rule(const LevelRule& rule) {
    const int stride = start_.stride(rule.direction);
    const auto runs = runs_of(rule);
    found_.clear();
    for (const std::span<const RuleCell> run : runs) {
      // From the last cell back to the first.
      CellSet starts = all_;
      for (std::size_t index = run.size(); index-- > 0;) {
        keep_fitting(run[index], starts);
        if (!starts.any()) return false;
        if (index == 0) break;
        starts = starts.shifted(-stride);
        starts.keep(reach_.inner[rule.direction]);
      }
      found_.push_back(std::move(starts));
    }
    std::vector<CellSet>& known = reach_.starts[&rule];
    known.resize(runs.size(), none_);
    bool has_grown = false;
    for (std::size_t run = 0; run < runs.size(); ++run) {
      known[run].add(found_[run]);
      for (int index = 0; index < std::ssize(runs[run]); ++index) {
        if (runs[run][index].changes.empty()) continue;
        has_grown =
            change_cells(runs[run][index], found_[run].shifted(index * stride), rule.overlaps) || has_grown;
      }
    }
    return has_grown;
  }

  static int changed(const RuleCell& cell, int slot, int value) {
    const auto change = std::ranges::find(cell.changes, slot, &SlotChange::slot);
    return change != cell.changes.end() && change->from.test(value) ? change->to : value;
  }

  bool change_cells(const RuleCell& cell, const CellSet& cells, bool overlaps) {
    bool has_grown = false;
    int last_layer = -1;
    for (const SlotChange& change : cell.changes) {
      const int layer = layer_of(change.slot);
      if (std::exchange(last_layer, layer) == layer) continue;
      const Values values = overlaps ? values_[layer] : values_[layer] & allowed_by(cell, object_slot(layer));
      const Values ways = overlaps ? ~Values{} : allowed_by(cell, movement_slot(layer));
      values.for_each([&](int value) {
        const Whereabouts& old = now(layer, value);
        if (!old.anyhow.intersects(cells)) return;
        const int object = changed(cell, object_slot(layer), value);
        for (int way = 0; way < way_count; ++way) {
          if (!old.has(way) || !ways.test(way)) continue;
          has_grown =
              add(layer, object, changed(cell, movement_slot(layer), way), old.with[way], cells) || has_grown;
        }
      });
    }
    return has_grown;
  }

  /// What can move a step is taken to go on that way, which spares a round for each cell.
  bool move_value(int layer, int value) {
    Whereabouts& mover = now(layer, value);
    const Whereabouts& gaps = now(layer, 0);
    bool has_grown = false;
    for (const Way way : {up, down, left, right}) {
      if (!mover.has(way)) continue;
      CellSet leaving = gaps.anyhow.shifted(-start_.stride(way));
      leaving.keep(reach_.inner[way]);
      leaving.keep(mover.with[way]);
      const CellSet arriving = leaving.shifted(start_.stride(way));
      has_grown = add(layer, 0, still, leaving, all_) || has_grown;
      for (int onward = up; onward < way_count; ++onward) {
        // A movement stays behind when `no` removes its object, and the next to arrive takes it over.
        has_grown =
            add(layer, value, onward, arriving, mover.has(onward) ? all_ : gaps.with[onward]) || has_grown;
      }
    }
    return has_grown;
  }

  void move_layer(int layer) {
    if (!reach_.movers[layer].any()) return;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      (reach_.movers[layer] & ~only(0)).for_each([&](int value) {
        has_grown = move_value(layer, value) || has_grown;
      });
    }
    values_[layer].for_each([&](int value) {
      const CellSet cells = now(layer, value).anyhow;
      now(layer, value).clear();
      add(layer, value, still, cells, all_);
    });
  }

  const LevelRules& rules_;
  const Position& start_;
  CellSet none_;
  CellSet all_;
  CellSet changing_ = none_;
  Reach reach_;
  /// By layer: its values, and the place of each in `now_`.
  std::vector<Values> values_;
  std::vector<std::vector<int>> places_;
  std::vector<Whereabouts> now_;
  std::vector<CellSet> found_;
};

}  // namespace

Reach find_reach(const LevelRules& rules, const Position& start) {
  return ReachFinder(rules, start).run();
}

Runs runs_of(const Rule& rule) {
  Runs runs;
  for (const Pattern& pattern : rule.patterns) {
    for (auto first = pattern.begin(); first != pattern.end();) {
      const auto end = std::ranges::find_if(first + 1, pattern.end(), &RuleCell::after_gap);
      runs.emplace_back(first, end);
      first = end;
    }
  }
  return runs;
}

}  // namespace levelsmith::puzzlescript
