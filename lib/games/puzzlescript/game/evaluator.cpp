#include "engine/game/evaluator.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "engine/game/guide.hpp"
#include "games/puzzlescript/game/script_game.hpp"

namespace levelsmith::puzzlescript {
namespace {

/// Steps between cells, round whatever is in the player's layer for good.
class StepTable {
 public:
  StepTable(const Script& script, const Program& program)
      : shape_(program.start), rows_(shape_.cells()), is_blocked_(shape_.cells()) {
    for (const Field& field : std::span(program.fields).subspan(program.varying_fields)) {
      const bool is_players = std::ranges::count(script.player.tests, field.slot, &Test::slot) > 0;
      if (is_players && program.meanings[field.planes.front()].value != 0) is_blocked_[field.cell] = true;
    }
  }

  int between(int from, int to) {
    constexpr int most_cells = 4096;
    if (shape_.cells() > most_cells) return straight(from, to);
    if (rows_[from].empty()) measure(from);
    return rows_[from][to];
  }

 private:
  [[nodiscard]] int straight(int from, int to) const {
    return std::abs(from / shape_.height - to / shape_.height) +
           std::abs(from % shape_.height - to % shape_.height);
  }

  void measure(int from) {
    std::vector<std::int16_t>& steps = rows_[from];
    steps.assign(shape_.cells(), -1);
    steps[from] = 0;
    std::vector<int> queue{from};
    for (std::size_t index = 0; index < queue.size(); ++index) {
      for (const Way way : {up, down, left, right}) {
        const int next = queue[index] + shape_.stride(way);
        if (shape_.room(queue[index], way) == 0 || steps[next] >= 0) continue;
        steps[next] = static_cast<std::int16_t>(steps[queue[index]] + 1);
        if (!is_blocked_[next]) queue.push_back(next);
      }
    }
    // Rules can reach where no walk does.
    for (int to = 0; to < shape_.cells(); ++to) {
      if (steps[to] < 0) steps[to] = static_cast<std::int16_t>(straight(from, to));
    }
  }

  const Position& shape_;
  std::vector<std::vector<std::int16_t>> rows_;
  std::vector<bool> is_blocked_;
};

/// Reads from keys which cells hold a thing.
class ThingFinder {
 public:
  ThingFinder(const Program& program, const Thing& thing)
      : needed_(thing.needs_all ? static_cast<int>(thing.tests.size()) : 1) {
    for (int cell = 0; cell < program.start.cells(); ++cell) {
      Spot spot{.cell = cell};
      for (const Test& test : thing.tests) {
        const Field& field =
            program.fields[program.field_at[layer_of(test.slot) * program.start.cells() + cell]];
        Values codes;
        for (int code = 0; code < std::ssize(field.planes); ++code) {
          if (test.allowed.test(program.meanings[field.planes[code]].value)) codes.set(code);
        }
        if (codes.any()) spot.readings.push_back({field.first_bit, field.bits, codes});
        can_change = can_change || (codes.any() && codes.count() < std::ssize(field.planes));
      }
      if (std::ssize(spot.readings) >= needed_) spots_.push_back(std::move(spot));
    }
  }

  /// In order.
  const std::vector<int>& find(const std::uint64_t* key) {
    if (!can_change && !cells_.empty()) return cells_;
    cells_.clear();
    for (const Spot& spot : spots_) {
      int passed = 0;
      for (const Reading& reading : spot.readings)
        passed += reading.codes.test(read_bits(key, reading.first_bit, reading.bits)) ? 1 : 0;
      if (passed >= needed_) cells_.push_back(spot.cell);
    }
    return cells_;
  }

  bool can_change = false;

 private:
  struct Reading {
    int first_bit;
    int bits;
    Values codes;
  };
  struct Spot {
    int cell = 0;
    boost::container::small_vector<Reading, 1> readings;
  };

  int needed_;
  std::vector<Spot> spots_;
  std::vector<int> cells_;
};

/// Tells what a move does to anything but the place of the player.
class ChangeFinder {
 public:
  ChangeFinder(const Program& program, const Thing& player) : program_(program) {
    for (const Field& field : std::span(program.fields).first(program.varying_fields)) {
      Values& codes = bare_codes_.emplace_back();
      for (int code = 0; code < std::ssize(field.planes); ++code) {
        const int value = program.meanings[field.planes[code]].value;
        for (const Test& test : player.tests) {
          if (test.slot == field.slot && (value == 0 || test.allowed.test(value))) codes.set(code);
        }
      }
      field_of_bit_.resize(std::max<std::size_t>(field_of_bit_.size(), field.first_bit + field.bits));
      std::fill_n(field_of_bit_.begin() + field.first_bit, field.bits, bare_codes_.size() - 1);
    }
  }

  /// A fact is that a field has a code. Where several players move, their places are facts too.
  void add_facts(StateKey from, StateKey to, std::vector<std::uint32_t>& facts) {
    steps_.clear();
    std::size_t last = bare_codes_.size();
    for (std::size_t word = 0; word < to.size(); ++word) {
      for (std::uint64_t changed = from[word] ^ to[word]; changed != 0; changed &= changed - 1) {
        const std::size_t index = field_of_bit_[word * word_bits + std::countr_zero(changed)];
        if (std::exchange(last, index) == index) continue;
        const Field& field = program_.fields[index];
        const int code = read_bits(to.data(), field.first_bit, field.bits);
        const bool is_step = bare_codes_[index].test(code) &&
                             bare_codes_[index].test(read_bits(from.data(), field.first_bit, field.bits));
        (is_step ? steps_ : facts).push_back(static_cast<std::uint32_t>(index << 10 | code));
      }
    }
    if (steps_.size() > 2) facts.insert(facts.end(), steps_.begin(), steps_.end());
  }

 private:
  const Program& program_;
  /// By field, its codes for the player or for nothing, if it is in the player's layer.
  std::vector<Values> bare_codes_;
  std::vector<std::size_t> field_of_bit_;
  std::vector<std::uint32_t> steps_;
};

/// A position looks as far as its objects are from where the win conditions want them. Of two that are alike
/// in that, the one looks nearer where the player is closer to an object that is still out of place.
class ConditionEvaluator final : public Evaluator {
 public:
  ConditionEvaluator(const ScriptGame& game, const Board& board)
      : program_(game.stage(board)->program()),
        steps_(game.script(), *program_),
        player_(game.script().player),
        players_(*program_, player_) {
    for (const WinCondition& condition : game.script().win_conditions) {
      Aim& aim = aims_.emplace_back(Aim{condition.count, {*program_, condition.subject}, std::nullopt});
      if (condition.place) aim.places.emplace(*program_, *condition.place);
    }
    if (aims_.empty()) add_winning_rules(game.script());
  }

  [[nodiscard]] bool sees_stuck_positions() const override { return true; }

  void evaluate(const std::uint64_t* keys, std::size_t words, std::span<std::uint32_t> looks) const override {
    for (std::size_t state = 0; state < looks.size(); ++state)
      looks[state] = look_of(keys + state * words, false);
  }

  [[nodiscard]] std::unique_ptr<Guide> guide() const override {
    return std::make_unique<ConditionGuide>(*this);
  }

 private:
  /// Its stage leaves out the player's walk.
  class ConditionGuide final : public Guide {
   public:
    explicit ConditionGuide(const ConditionEvaluator& owner)
        : Guide(owner), owner_(owner), changes_(*owner.program_, owner.player_) {}

    Outlook outlook(StateKey state) override {
      const std::uint32_t look = owner_.look_of(state.data(), true);
      return {look, (look - 1) / longest_walk};
    }

    void add_facts(StateKey from, StateKey to, std::vector<std::uint32_t>& facts) override {
      changes_.add_facts(from, to, facts);
    }

   private:
    const ConditionEvaluator& owner_;
    ChangeFinder changes_;
  };

  using Count = WinCondition::Count;

  struct Aim {
    Count count;
    ThingFinder subjects;
    std::optional<ThingFinder> places;
  };

  static constexpr int longest_walk = 32;

  /// With `pairs_off`, no two objects make for the same place.
  std::uint32_t look_of(const std::uint64_t* key, bool pairs_off) const {
    errands_.clear();
    std::int64_t work = 0;
    for (Aim& aim : aims_) work += work_left(aim, key, pairs_off);
    const int walk = std::min(nearest(players_.find(key), errands_), longest_walk - 1);
    return static_cast<std::uint32_t>(1 + std::min<std::int64_t>(work * longest_walk + walk, 1 << 20));
  }

  /// Without conditions, the player heads for what a rule with `win` looks for.
  void add_winning_rules(const Script& script) {
    Thing wanted;
    const auto add = [&](const RuleCell& cell) {
      for (const Test& test : cell.tests) {
        const auto is_player = [&](const Test& own) {
          return own.slot == test.slot && own.allowed.intersects(test.allowed);
        };
        if (is_movement(test.slot) || test.allowed.test(0) ||
            std::ranges::any_of(script.player.tests, is_player))
          continue;
        const auto known = std::ranges::find(wanted.tests, test.slot, &Test::slot);
        (known != wanted.tests.end() ? *known : wanted.tests.emplace_back(test)).allowed |= test.allowed;
      }
    };
    for (const Phase* phase : {&script.early, &script.late}) {
      for (const Group& group : *phase) {
        for (const Rule& rule : group.rules) {
          if (rule.commands.win) std::ranges::for_each(rule.patterns.front(), add);
        }
      }
    }
    aims_.push_back({Count::some, {*program_, script.player}, ThingFinder(*program_, wanted)});
  }

  /// 0 if either has no cell.
  int nearest(const std::vector<int>& from, const std::vector<int>& to) const {
    int least = from.empty() || to.empty() ? 0 : max_level_cells;
    for (const int one : from) {
      for (const int other : to) least = std::min(least, steps_.between(one, other));
    }
    return least;
  }

  /// In steps; to make or remove an object counts as many as cross the board.
  int work_left(Aim& aim, const std::uint64_t* key, bool pairs_off) const {
    const int far = program_->start.width + program_->start.height;
    const std::vector<int>& subjects = aim.subjects.find(key);
    const std::vector<int>& places = aim.places ? aim.places->find(key) : subjects;
    strays_.clear();
    if (aim.count == Count::no) {
      std::ranges::set_intersection(subjects, places, std::back_inserter(strays_));
      errands_.insert(errands_.end(), strays_.begin(), strays_.end());
      return far * static_cast<int>(strays_.size());
    }
    vacancies_.clear();
    std::ranges::set_difference(subjects, places, std::back_inserter(strays_));
    std::ranges::set_difference(places, subjects, std::back_inserter(vacancies_));
    if (aim.count == Count::some ? strays_.size() < subjects.size() : strays_.empty()) return 0;
    const std::vector<int>& movers = aim.subjects.can_change || vacancies_.empty() ? strays_ : vacancies_;
    errands_.insert(errands_.end(), movers.begin(), movers.end());
    if (aim.count == Count::some)
      return strays_.empty() || vacancies_.empty() ? far : nearest(strays_, vacancies_);

    int total = 0;
    for (const int stray : strays_) {
      int least = far;
      auto chosen = vacancies_.end();
      for (auto vacancy = vacancies_.begin(); vacancy != vacancies_.end(); ++vacancy) {
        const int steps = steps_.between(stray, *vacancy);
        if (steps >= least) continue;
        least = steps;
        chosen = vacancy;
      }
      if (pairs_off && chosen != vacancies_.end()) vacancies_.erase(chosen);
      total += least;
    }
    return total;
  }

  std::shared_ptr<const Program> program_;
  // What these keep between calls changes no answer.
  mutable StepTable steps_;
  const Thing& player_;
  mutable ThingFinder players_;
  mutable std::vector<Aim> aims_;
  mutable std::vector<int> errands_;
  mutable std::vector<int> strays_;
  mutable std::vector<int> vacancies_;
};

}  // namespace

std::unique_ptr<Evaluator> ScriptGame::evaluator(const Board& board) const {
  return std::make_unique<ConditionEvaluator>(*this, board);
}

}  // namespace levelsmith::puzzlescript
