#pragma once

#include <bit>

#include "engine/core/cpu.hpp"
#include "engine/game/rules.hpp"
#include "engine/graph/expander.hpp"

namespace levelsmith {

/// `Game::expander`, from a class of rules.
template <Rules R>
class RulesExpander final : public Expander<R::Key::capacity / word_bits> {
  using Base = Expander<R::Key::capacity / word_bits>;

 public:
  using typename Base::Key;
  using typename Base::Totals;

  template <class... Arguments>
  explicit RulesExpander(const Arguments&... arguments) : Base({}, 0), rules_(arguments...) {
    this->start = rules_.pack(rules_.start());
    this->most_moves = control_count_of<R> * rules_.actor_count();
  }

  Totals expand(std::span<const Key> states, MoveSets* sets, Key* successors) const override {
    const auto kernel = [=, this] { return expand_all(rules_, states, sets, successors); };
    // The widest keys spend their time on being copied, so a second compilation would gain nothing.
    if constexpr (Key::capacity > 24 * word_bits) {
      return kernel();
    } else {
      return run_with_best_instructions(kernel);
    }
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
        for (unsigned open = rules.open_controls(from, actor); open != 0; open &= open - 1) {
          const int control = std::countr_zero(open);
          const std::uint32_t move = 1U << (control_count_of<R> * actor + control);
          const Outcome outcome = rules.step(from, actor, static_cast<ControlOf<R>>(control), to).outcome;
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

  R rules_;
};

}  // namespace levelsmith
