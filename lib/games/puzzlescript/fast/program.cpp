#include "games/puzzlescript/fast/program.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "games/puzzlescript/fast/interference.hpp"
#include "games/puzzlescript/fast/reach.hpp"

namespace levelsmith::puzzlescript {
namespace {

class ProgramBuilder {
 public:
  ProgramBuilder(const Rulebook& rulebook, Program& program, Decoration decoration)
      : script_(rulebook.script),
        program_(program),
        start_(program.start),
        rules_(rulebook, start_, decoration),
        reach_(find_reach(rules_, start_)),
        all_(start_.cells()) {
    for (int cell = 0; cell < start_.cells(); ++cell) all_.add(cell);
  }

  void run() {
    program_.classes = rules_.classes;
    program_.inner = reach_.inner;
    program_.decorating = rules_.decorating;
    number_planes();
    add_fields();
    program_.player = run_for(script_.player);
    for (const Test& test : script_.player.tests) {
      moving_layer(layer_of(test.slot)).player.planes =
          planes_at(test.slot, rules_.reduced(test.slot, test.allowed), all_);
    }
    for (const std::size_t phase : {0, 1}) {
      for (const LevelGroup& group : rules_.phases[phase]) program_.phases[phase].push_back(code_for(group));
    }
    for (const WinCondition& condition : script_.win_conditions) {
      program_.wins.push_back({condition.count, run_for(condition.subject),
                               condition.place ? probes_for(*condition.place) : std::vector<Probe>{}});
    }
  }

 private:
  /// A probe, and a guess at the cells where it passes in some lane.
  struct Candidate {
    Probe probe;
    PlaneList passing;
    int frequency = 0;
  };

  void number_planes() {
    const auto is_player_in = [&](int layer) {
      return std::ranges::count(script_.player.tests, object_slot(layer), &Test::slot) > 0;
    };
    for (int slot = 0; slot < start_.slots; ++slot) {
      const int layer = layer_of(slot);
      const bool moves = is_movement(slot) && (reach_.movers[layer].any() || is_player_in(layer));
      std::vector<int>& planes = program_.plane_of.emplace_back(reach_.ever[slot].size(), -1);
      for (int value = 0; value < std::ssize(planes); ++value) {
        if (!moves && value != 0 && !reach_.ever[slot][value].any()) continue;
        planes[value] = program_.plane_count++;
        program_.meanings.push_back({slot, static_cast<Value>(value)});
      }
      if (!moves) continue;
      MovingLayer moving{.layer = layer, .empty = program_.plane_of[object_slot(layer)][0]};
      std::ranges::copy(planes, moving.ways.begin());
      moving.movers = planes_at(object_slot(layer), reach_.movers[layer] & ~only(0), all_);
      program_.moving_layers.push_back(std::move(moving));
    }
  }

  MovingLayer& moving_layer(int layer) {
    const auto found = std::ranges::find(program_.moving_layers, layer, &MovingLayer::layer);
    if (found != program_.moving_layers.end()) return *found;
    // Nothing moves here, but a rigid rule's marks still count as changes.
    MovingLayer& moving = program_.moving_layers.emplace_back(MovingLayer{.layer = layer});
    moving.ways.fill(program_.plane_count++);
    return moving;
  }

  void add_fields() {
    const auto layers = static_cast<int>(script_.layers.size());
    std::vector<Field> fields(static_cast<std::size_t>(layers) * start_.cells());
    for (int layer = 0; layer < layers; ++layer) {
      const int slot = object_slot(layer);
      for (int value = 0; value < script_.value_count(slot); ++value) {
        reach_.at_rest[slot][value].for_each([&](int cell) {
          Field& field = fields[layer * start_.cells() + cell];
          field.cell = cell;
          field.slot = slot;
          field.planes.push_back(program_.plane_of[slot][value]);
        });
      }
    }
    program_.field_at.resize(fields.size());
    program_.fields.reserve(fields.size());
    for (const bool varies : {true, false}) {
      for (std::size_t index = 0; index < fields.size(); ++index) {
        Field& field = fields[index];
        if ((field.planes.size() > 1) != varies || field.bits > 0) continue;
        field.first_bit = program_.key_bits;
        field.bits = static_cast<int>(std::bit_width(field.planes.size() - 1));
        program_.key_bits += field.bits;
        program_.varying_fields += varies ? 1 : 0;
        program_.field_at[index] = static_cast<int>(program_.fields.size());
        program_.fields.push_back(field);
      }
    }
  }

  /// Of those values that can be in one of the cells.
  [[nodiscard]] PlaneList planes_at(int slot, const Values& values, const CellSet& cells) const {
    PlaneList planes;
    const std::vector<CellSet>& ever = reach_.ever[slot];
    for (int value = 0; value < std::ssize(ever); ++value) {
      if (values.test(value) && program_.plane_of[slot][value] >= 0 && ever[value].intersects(cells)) {
        planes.push_back(program_.plane_of[slot][value]);
      }
    }
    return planes;
  }

  [[nodiscard]] int frequency_of(const PlaneList& planes, const CellSet& cells) const {
    int total = 0;
    for (const int plane : planes) {
      const auto [slot, value] = program_.meanings[plane];
      CellSet there = reach_.ever[slot][value];
      there.keep(cells);
      const bool is_passing = !reach_.at_rest[slot][value].any();
      total += there.count() * (value == 0 ? 16 : is_passing ? 1 : 4);
    }
    return total;
  }

  /// Each test of an aggregate, or one probe for all of a property's.
  [[nodiscard]] std::vector<Probe> probes_for(const Thing& thing) const {
    std::vector<Probe> probes;
    for (const Test& test : thing.tests) {
      if (probes.empty() || thing.needs_all) probes.emplace_back();
      const PlaneList planes = planes_at(test.slot, rules_.reduced(test.slot, test.allowed), all_);
      probes.back().planes.insert(probes.back().planes.end(), planes.begin(), planes.end());
    }
    return probes;
  }

  [[nodiscard]] Run run_for(const Thing& thing) const {
    Run run{.probes = probes_for(thing)};
    run.anchor = run.probes.front();
    run.probes.erase(run.probes.begin());
    for (int word = 0; word < all_.word_count(); ++word)
      run.anchor_cells.push_back(run.anchor.planes.empty() ? 0 : all_.word(word));
    return run;
  }

  void add_effects(const RuleCell& cell, int offset, const CellSet& cells, Run& run) {
    for (const SlotChange& change : cell.changes) {
      Transfer transfer{offset, change.slot, program_.plane_of[change.slot][change.to],
                        planes_at(change.slot, change.from, cells)};
      if (!transfer.from.empty() && transfer.to >= 0) run.transfers.push_back(std::move(transfer));
    }
    if (cell.rigid_layers.empty()) return;
    program_.has_rigid_rules = true;
    RigidMark& mark = run.marks.emplace_back(RigidMark{offset, {}});
    for (const int layer : cell.rigid_layers) {
      MovingLayer& moving = moving_layer(layer);
      if (moving.marks < 0)
        moving.marks = std::exchange(program_.plane_count, program_.plane_count + rigid_number_bits);
      mark.layers.push_back(static_cast<int>(&moving - program_.moving_layers.data()));
    }
  }

  Run run_for(const LevelRule& rule, std::span<const RuleCell> wanted, const CellSet& starts) {
    Run run{.length = static_cast<int>(wanted.size())};
    std::vector<Candidate> candidates;
    for (int index = 0; index < run.length; ++index) {
      const int offset = index * start_.stride(rule.direction);
      const CellSet cells = starts.shifted(offset);
      for (const Test& test : wanted[index].tests) {
        const PlaneList failing = planes_at(test.slot, ~test.allowed, cells);
        if (failing.empty()) continue;
        const PlaneList passing = planes_at(test.slot, test.allowed, cells);
        const bool is_negated = failing.size() < passing.size();
        candidates.push_back(
            {{offset, is_negated, is_negated ? failing : passing}, passing, frequency_of(passing, cells)});
        if (can_spoil(rule, wanted[index], test)) run.rechecks.push_back(candidates.back().probe);
      }
      add_effects(wanted[index], offset, cells, run);
    }
    std::ranges::sort(candidates, {}, &Candidate::frequency);
    for (const Candidate& candidate : candidates) {
      if (&candidate == candidates.data()) {
        run.anchor = {candidate.probe.offset, false, candidate.passing};
      } else {
        run.probes.push_back(candidate.probe);
      }
    }
    const CellSet anchors = starts.shifted(run.anchor.offset);
    for (int word = 0; word < anchors.word_count(); ++word) run.anchor_cells.push_back(anchors.word(word));
    return run;
  }

  RuleCode code_for(const LevelRule& rule) {
    RuleCode code{rule.source, script_.line_of(rule), rule.direction, rule.commands, {}};
    const Runs runs = runs_of(rule);
    for (std::size_t index = 0; index < runs.size(); ++index) {
      if (!runs[index].front().after_gap) code.patterns.emplace_back();
      code.patterns.back().runs.push_back(run_for(rule, runs[index], reach_.starts.at(&rule)[index]));
    }
    find_needs(code);
    return code;
  }

  /// To apply a match twice running is to apply it once, and so it is with all the matches of a lone cell.
  static void find_needs(RuleCode& code) {
    using Need = PatternCode::Need;
    const auto is_busy = [](const PatternCode& pattern) {
      return std::ranges::any_of(pattern.runs, [](const Run& run) {
        return !run.rechecks.empty() || !run.transfers.empty() || !run.marks.empty();
      });
    };
    const auto busy = std::ranges::count_if(code.patterns, is_busy);
    const auto first = std::ranges::find_if(code.patterns, is_busy);
    const bool is_lone_cell = busy == 1 && first->runs.size() == 1 && first->runs.front().length == 1;
    for (auto pattern = code.patterns.begin(); pattern != code.patterns.end(); ++pattern) {
      if (!is_busy(*pattern)) pattern->need = pattern < first || is_lone_cell ? Need::presence : Need::count;
    }
    code.sorts_by_rows = busy > 1 && code.direction >= left;
  }

  GroupCode code_for(const LevelGroup& group) {
    GroupCode code{.rigid_number = group.rigid_number, .loops_to = group.loops_to};
    std::vector<const LevelRule*> live;
    for (const LevelRule& rule : group.rules) {
      if (!reach_.starts.contains(&rule)) continue;
      live.push_back(&rule);
      code.rules.push_back(code_for(rule));
    }
    // Every pair is compared, which pays only in a small group.
    constexpr std::size_t small_group = 32;
    for (std::size_t one = 0; one < live.size() && live.size() <= small_group; ++one) {
      code.rules[one].wakes = 0;
      for (std::size_t other = 0; other < live.size(); ++other) {
        if (can_wake(*live[one], *live[other])) code.rules[one].wakes |= std::uint64_t{1} << other;
      }
    }
    return code;
  }

  const Script& script_;
  Program& program_;
  const Position& start_;
  LevelRules rules_;
  Reach reach_;
  CellSet all_;
};

}  // namespace

Program::Program(const Rulebook& rulebook, const Position& first, Decoration decoration)
    : start(first),
      has_action(rulebook.script.prelude.has_action),
      requires_player_movement(rulebook.script.prelude.requires_player_movement),
      restart_wins(meets_win_conditions(rulebook.script, first)) {
  ProgramBuilder(rulebook, *this, decoration).run();
}

void Program::pack(const Position& position, std::uint64_t* key) const {
  for (const Field& field : std::span(fields).first(varying_fields)) {
    const int plane = plane_of[field.slot][classes[field.slot][position.at(field.cell, field.slot)]];
    const auto code =
        static_cast<std::uint64_t>(std::ranges::find(field.planes, plane) - field.planes.begin());
    for (int bit = 0; bit < field.bits; ++bit) {
      key[(field.first_bit + bit) / word_bits] |= ((code >> bit) & 1)
                                                  << ((field.first_bit + bit) % word_bits);
    }
  }
}

Position Program::unpack(const std::uint64_t* key) const {
  Position position = start;
  for (const Field& field : fields) {
    position.at(field.cell, field.slot) =
        meanings[field.planes[read_bits(key, field.first_bit, field.bits)]].value;
  }
  return position;
}

}  // namespace levelsmith::puzzlescript
