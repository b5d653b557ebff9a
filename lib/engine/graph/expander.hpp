#pragma once

#include <cstddef>
#include <span>

#include "engine/core/bits.hpp"
#include "engine/graph/move_sets.hpp"

namespace levelsmith {

struct AnyExpander {
  explicit AnyExpander(int words) : key_words(words) {}
  virtual ~AnyExpander() = default;

  int key_words;
  /// No key can hold its states, so every search of it is over budget at once.
  bool is_too_wide = false;
};

/// All that a search knows of a level. It is called for a run of states at a time, so the searches are
/// compiled once for each key width while the rules are still inlined into the loop over moves.
template <int KeyWords>
class Expander : public AnyExpander {
  static_assert(KeyWords == 1 || KeyWords == 2 || KeyWords == 6 || KeyWords == 24 || KeyWords == 96 ||
                KeyWords == 1056);

 public:
  using Key = Bits<KeyWords>;

  struct Totals {
    std::size_t successors = 0;
    bool any_win = false;
  };

  Expander(const Key& first, int moves) : AnyExpander(KeyWords), start(first), most_moves(moves) {}

  /// Writes each state's move sets, and the states that its `playing` moves lead to, in the order of their
  /// bits.
  virtual Totals expand(std::span<const Key> states, MoveSets* sets, Key* successors) const = 0;

  Key start;
  /// Out of one state: at most 32.
  int most_moves;
  /// How many states `expand` should be given at a time, if it needs more than a search would give it.
  int batch_states = 1;
};

/// The first of the states that `expand` found a winning move for; there must be one.
template <class Key>
const Key& first_winner(std::span<const Key> states, const MoveSets* sets) {
  std::size_t index = 0;
  while (sets[index].winning == 0) ++index;
  return states[index];
}

/// Calls `visit` with the expander as its own type.
template <class Visit>
auto with_key_width(const AnyExpander& level, const Visit& visit) {
  switch (level.key_words) {
    case 1:
      return visit(static_cast<const Expander<1>&>(level));
    case 2:
      return visit(static_cast<const Expander<2>&>(level));
    case 6:
      return visit(static_cast<const Expander<6>&>(level));
    case 24:
      return visit(static_cast<const Expander<24>&>(level));
    case 96:
      return visit(static_cast<const Expander<96>&>(level));
    default:
      return visit(static_cast<const Expander<1056>&>(level));
  }
}

}  // namespace levelsmith
