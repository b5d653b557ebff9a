#include "games/puzzlescript/fast/machine.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/core/cpu.hpp"
#include "games/puzzlescript/fast/mover.hpp"
#include "games/puzzlescript/fast/rule_runner.hpp"

namespace levelsmith::puzzlescript {
namespace {

/// Each word of the lanes has every state with one arrow key, from bit 0 up. With an action key, the top 13
/// bits of the four words have the states with that.
class LaneMachine final : public Machine {
 public:
  explicit LaneMachine(const Program& program)
      : program_(program),
        words_((program.key_bits + word_bits - 1) / word_bits),
        planes_(program),
        runner_(program, planes_),
        mover_(program, planes_),
        keys_(words_ * word_bits),
        first_keys_(keys_),
        landmark_(keys_) {
    for (const Field& field : program.fields) planes_.add(field.planes.front(), field.cell, ~Lanes{});
    for (int slot = movement_slot(0); slot < program.start.slots; slot += 2) {
      for (int cell = 0; cell < program.start.cells(); ++cell)
        planes_.add(program.plane_of[slot][still], cell, ~Lanes{});
    }
  }

  std::size_t expand(const std::uint64_t* states, std::size_t count, std::size_t key_words, MoveSets* sets,
                     std::uint64_t* successors) override {
    return run_with_best_instructions([&] {
      const auto batch = static_cast<std::size_t>(states_at_once(program_.has_action));
      std::size_t total = 0;
      for (std::size_t first = 0; first < count; first += batch) {
        const std::size_t size = std::min(batch, count - first);
        load(states + first * key_words, size, key_words);
        const Endings endings =
            play(lanes_of(size == word_bits ? ~std::uint64_t{0} : low_bits(static_cast<int>(size))));
        total += store(endings, size, key_words, sets + first, successors + total * key_words);
      }
      return total;
    });
  }

  void add_to(Sightings& sightings) override {
    sightings.effort += std::exchange(runner_.matcher.effort, 0);
    sightings.matched.resize(runner_.matched.size());
    for (std::size_t line = 0; line < runner_.matched.size(); ++line) {
      if (runner_.matched[line] != 0) sightings.matched[line] = true;
    }
    sightings.has_endless_move = sightings.has_endless_move || has_endless_move_;
  }

 private:
  static constexpr int first_action_bit = states_at_once(true);
  static constexpr int action_bits = word_bits - first_action_bit;

  struct Endings {
    Lanes playing;
    Lanes won;
    Lanes lost;
  };

  /// From a bit for each state to one for each of its moves.
  [[nodiscard]] Lanes lanes_of(std::uint64_t states) const {
    const Lanes::Words arrows = Lanes::Words{} + states;
    constexpr Lanes::Words skipped{0, action_bits, 2 * action_bits, 3 * action_bits};
    return {program_.has_action ? arrows | (arrows >> skipped) << first_action_bit : arrows};
  }

  void load(const std::uint64_t* states, std::size_t count, std::size_t key_words) {
    for (std::size_t first = 0; first < words_; first += Lanes::word_count) {
      const std::size_t width = std::min<std::size_t>(Lanes::word_count, words_ - first);
      std::array<Lanes, word_bits> rows{};
      for (std::size_t state = 0; state < count; ++state) {
        for (std::size_t word = 0; word < width; ++word)
          rows[state].words[word] = states[state * key_words + first + word];
      }
      transpose(rows.data());
      for (std::size_t word = 0; word < width; ++word) {
        for (std::size_t bit = 0; bit < word_bits; ++bit)
          first_keys_[(first + word) * word_bits + bit] = lanes_of(rows[bit].words[word]);
      }
    }
    // Neighbours in a search have much in common, and what is the same as in the last batch is in place.
    for (const Field& field : std::span(program_.fields).first(program_.varying_fields)) {
      Lanes changed;
      for (int bit = field.first_bit; bit < field.first_bit + field.bits; ++bit) {
        changed |= keys_[bit] ^ first_keys_[bit];
        keys_[bit] = first_keys_[bit];
      }
      if (changed.any()) decode(field);
    }
  }

  void decode(const Field& field) {
    const Lanes* const bits = keys_.data() + field.first_bit;
    int code = 0;
    for (const int plane : field.planes) {
      Lanes lanes = ~Lanes{};
      for (int bit = 0; bit < field.bits; ++bit)
        lanes.words &= bits[bit].words ^ (static_cast<std::uint64_t>((code >> bit) & 1) - 1);
      planes_.set(plane, field.cell, lanes);
      ++code;
    }
  }

  /// Brings the keys up to date, and returns the lanes where they changed. The planes and keys of lanes that
  /// are `undone` go back to what the keys said.
  Lanes encode(const Lanes& undone) {
    const bool undoes = undone.any();
    Lanes changed;
    for_each_touched_field([&](const Field& field) {
      for (int bit = 0; bit < field.bits; ++bit) {
        Lanes lanes;
        for (unsigned code = 1U << bit; code < field.planes.size(); code = (code + 1) | 1U << bit)
          lanes |= planes_.at(field.planes[code], field.cell);
        const Lanes flipped = (keys_[field.first_bit + bit] ^ lanes) & ~undone;
        keys_[field.first_bit + bit] ^= flipped;
        changed |= flipped;
      }
      if (undoes) decode(field);
    });
    return changed;
  }

  template <class Visit>
  void for_each_touched_field(const Visit& visit) {
    const int cells = program_.start.cells();
    for (int slot = 0; slot < program_.start.slots; slot += 2) {
      const int* const fields = &program_.field_at[static_cast<std::size_t>(layer_of(slot)) * cells];
      planes_.drain_touched(slot, [&](std::size_t cell) { visit(program_.fields[fields[cell]]); });
    }
  }

  /// Takes back a turn that is half played.
  void roll_back() {
    for_each_touched_field([&](const Field& field) {
      for (const int plane : program_.plane_of[field.slot]) {
        if (plane >= 0) planes_.set(plane, field.cell, {});
      }
      decode(field);
    });
  }

  [[nodiscard]] Lanes differing_from(const std::vector<Lanes>& other) const {
    Lanes lanes;
    for (int bit = 0; bit < program_.key_bits; ++bit) lanes |= keys_[bit] ^ other[bit];
    return lanes;
  }

  /// As `Interpreter::press`.
  Endings play(const Lanes& all) {
    Endings endings;
    if (program_.opening != Outcome::playing) {
      (program_.opening == Outcome::won ? endings.won : endings.lost) = all;
      return endings;
    }
    Lanes lanes = all;
    runner_.matcher.work = 0;
    runner_.matcher.effort += 20 * keys_.size();
    for (unsigned turn = 0; lanes.any(); ++turn) {
      play_turn(lanes, turn == 0);
      const LaneOrders& orders = runner_.orders;
      const Lanes cancelled =
          turn == 0 && program_.requires_player_movement ? orders.cancel | players_stayed() : orders.cancel;
      const Lanes changed = encode(cancelled);
      lanes &= ~cancelled;
      (program_.restart_wins ? endings.won : endings.lost) |= lanes & orders.restart;
      lanes &= ~orders.restart;
      endings.won |= lanes & (orders.win | meeting_win_conditions(turn == 0 ? lanes : lanes & changed));
      lanes &= ~endings.won & orders.again & changed;
      const Lanes endless = going_round(lanes, turn);
      has_endless_move_ = has_endless_move_ || endless.any();
      endings.lost |= endless;
      lanes ^= endless;
    }
    endings.playing = all & differing_from(first_keys_) & ~endings.won & ~endings.lost;
    return endings;
  }

  /// Brent's method, which starts late as most moves are over by then.
  Lanes going_round(const Lanes& lanes, unsigned turn) {
    constexpr unsigned first_landmark = 16;
    if (turn < first_landmark) return {};
    if (turn == max_again_turns) return lanes;
    const Lanes repeating = turn > first_landmark ? lanes & ~differing_from(landmark_) : Lanes{};
    if (std::has_single_bit(turn)) std::ranges::copy(keys_, landmark_.begin());
    return repeating;
  }

  void play_turn(const Lanes& lanes, bool has_keys) {
    if (program_.has_rigid_rules) runner_.banned = {};
    if (has_keys) runner_.matcher.find(program_.player, lanes, players_);
    for (std::size_t phase = 0; phase < program_.phases.size();) {
      if (phase == 0) {
        runner_.orders = {};
        if (has_keys) press_keys();
      }
      runner_.run_phase(program_.phases[phase], lanes);
      if (phase++ > 0) break;
      for (const MovingLayer& layer : program_.moving_layers) mover_.move(layer);
      const bool is_replayed = program_.has_rigid_rules && mover_.ban_blocked_groups(runner_.banned);
      for (const MovingLayer& layer : program_.moving_layers) mover_.stop(layer);
      if (is_replayed) {
        roll_back();
        phase = 0;
      }
    }
  }

  void press_keys() {
    const std::uint64_t arrow = program_.has_action ? low_bits(first_action_bit) : ~std::uint64_t{0};
    const std::array<Lanes, way_count> keys{{{},
                                             {{arrow, 0, 0, 0}},
                                             {{0, 0, arrow, 0}},
                                             {{0, 0, 0, arrow}},
                                             {{0, arrow, 0, 0}},
                                             {Lanes::Words{} + ~arrow}}};
    for (const MovingLayer& layer : program_.moving_layers) {
      if (layer.player.planes.empty()) continue;
      for (const LaneMatch& player : players_) {
        const int cell = player.starts[0];
        const Lanes pushed =
            planes_.take(layer.ways[still], cell, player.lanes & planes_.passing(layer.player, cell));
        for (int way = up; way < way_count; ++way) planes_.set(layer.ways[way], cell, pushed & keys[way]);
        planes_.touch(movement_slot(layer.layer), cell);
      }
    }
  }

  Lanes players_stayed() {
    Lanes has_player;
    Lanes has_left;
    for (const LaneMatch& player : players_) {
      Lanes left = player.lanes;
      for (const MovingLayer& layer : program_.moving_layers)
        left &= ~planes_.passing(layer.player, player.starts[0]);
      has_player |= player.lanes;
      has_left |= left;
    }
    return has_player & ~has_left;
  }

  Lanes meeting_win_conditions(Lanes lanes) {
    using Count = WinCondition::Count;
    if (program_.wins.empty()) return {};
    for (const WinCode& win : program_.wins) {
      if (!lanes.any()) break;
      runner_.matcher.find(win.subject, lanes, subjects_);
      Lanes found;
      for (const LaneMatch& subject : subjects_) {
        Lanes is_placed = ~Lanes{};
        for (const Probe& probe : win.place) is_placed &= planes_.passing(probe, subject.starts[0]);
        found |= subject.lanes & (win.count == Count::all ? ~is_placed : is_placed);
      }
      lanes &= win.count == Count::some ? found : ~found;
    }
    return lanes;
  }

  /// A bit for each move of a state.
  [[nodiscard]] std::uint32_t moves_in(const Lanes& lanes, std::size_t state) const {
    const Lanes::Words arrows = ((lanes.words >> state) & 1) << Lanes::Words{0, 1, 2, 3};
    const std::uint64_t with_action =
        program_.has_action
            ? (lanes.words[state / action_bits] >> (first_action_bit + state % action_bits)) & 1
            : 0;
    return static_cast<std::uint32_t>(arrows[0] | arrows[1] | arrows[2] | arrows[3] | with_action << 4);
  }

  std::size_t store(const Endings& endings, std::size_t count, std::size_t key_words, MoveSets* sets,
                    std::uint64_t* successors) {
    // Each successor's place among the words of a transposed block.
    std::array<std::uint8_t, Lanes::word_count * word_bits + 1> places{};
    std::size_t total = 0;
    const bool has_ends = (endings.won | endings.lost).any();
    for (std::size_t state = 0; state < count; ++state) {
      const std::uint32_t playing = moves_in(endings.playing, state);
      sets[state] = {playing, has_ends ? moves_in(endings.won, state) : 0,
                     has_ends ? moves_in(endings.lost, state) : 0};
      for (std::size_t move = 0; move <= Lanes::word_count; ++move) {
        const bool is_arrow = move < Lanes::word_count;
        const std::size_t row = is_arrow ? state : first_action_bit + state % action_bits;
        places[total] =
            static_cast<std::uint8_t>(row * Lanes::word_count + (is_arrow ? move : state / action_bits));
        total += (playing >> move) & 1;
      }
    }
    if (words_ < key_words) std::fill_n(successors, total * key_words, 0);
    for (std::size_t word = 0; word < words_; ++word) {
      Lanes* const rows = &first_keys_[word * word_bits];
      std::copy_n(&keys_[word * word_bits], word_bits, rows);
      transpose(rows);
      for (std::size_t index = 0; index < total; ++index) {
        successors[index * key_words + word] =
            rows[places[index] / Lanes::word_count].words[places[index] % Lanes::word_count];
      }
    }
    return total;
  }

  const Program& program_;
  std::size_t words_;
  Planes planes_;
  RuleRunner runner_;
  Mover mover_;
  /// For each bit of the key. Between turns, `keys_` says just what the planes do.
  std::vector<Lanes> keys_;
  std::vector<Lanes> first_keys_;
  std::vector<Lanes> landmark_;
  MatchList players_;
  MatchList subjects_;
  bool has_endless_move_ = false;
};

}  // namespace

std::unique_ptr<Machine> make_machine(const Program& program) {
  return std::make_unique<LaneMachine>(program);
}

}  // namespace levelsmith::puzzlescript
