#pragma once

#include <bit>
#include <cstddef>
#include <span>

#include "engine/core/bits.hpp"
#include "engine/core/cpu.hpp"
#include "engine/game/rules.hpp"
#include "engine/graph/move_sets.hpp"

namespace levelsmith {

/// All that a search knows of a level. It is called for a run of states at a time, so the searches are
/// compiled once for each key width while the rules are still inlined into the loop over moves.
template <int KeyWords>
class Expander {
 public:
  using Key = Bits<KeyWords>;

  struct Totals {
    std::size_t successors = 0;
    bool any_win = false;
  };

  Expander(const Key& first, int bits, int actors) : start(first), key_bits(bits), most_moves(4 * actors) {}
  Expander(const Expander&) = delete;
  Expander& operator=(const Expander&) = delete;
  virtual ~Expander() = default;

  /// Writes each state's move sets, and the states that its `playing` moves lead to, in the order of their
  /// bits.
  virtual Totals expand(std::span<const Key> states, MoveSets* sets, Key* successors) const = 0;

  Key start;
  int key_bits;
  int most_moves;
};

/// The first of the states that `expand` found a winning move for; there must be one.
template <class Key>
const Key& first_winner(std::span<const Key> states, const MoveSets* sets) {
  std::size_t index = 0;
  while (sets[index].winning == 0) ++index;
  return states[index];
}

template <Rules R>
class RulesExpander final : public Expander<R::Key::capacity / word_bits> {
  using Base = Expander<R::Key::capacity / word_bits>;

 public:
  using typename Base::Key;
  using typename Base::Totals;

  explicit RulesExpander(const R& rules)
      : Base(rules.pack(rules.start()), rules.key_bits(), rules.actor_count()), rules_(&rules) {}

  Totals expand(std::span<const Key> states, MoveSets* sets, Key* successors) const override {
    return run_with_best_instructions([=, this] { return expand_all(*rules_, states, sets, successors); });
  }

 private:
  static Totals expand_all(const R& rules, std::span<const Key> states, MoveSets* __restrict sets,
                           Key* __restrict successors) {
    typename R::Position from;
    typename R::Position to;
    Totals totals;
    for (const Key& state : states) {
      rules.unpack(state, from);
      MoveSets moves;
      for (int actor = 0; actor < rules.actor_count(); ++actor) {
        for (unsigned open = rules.open_directions(from, actor); open != 0; open &= open - 1) {
          const int way = std::countr_zero(open);
          const std::uint32_t move = 1U << (4 * actor + way);
          const Outcome outcome = rules.step(from, actor, static_cast<Direction>(way), to).outcome;
          if (outcome == Outcome::playing) {
            moves.playing |= move;
            successors[totals.successors++] = rules.pack(to);
          } else if (outcome == Outcome::lost) {
            moves.losing |= move;
          } else if (outcome == Outcome::won) {
            moves.winning |= move;
            totals.any_win = true;
          }
        }
      }
      *sets++ = moves;
    }
    return totals;
  }

  const R* rules_;
};

}  // namespace levelsmith
