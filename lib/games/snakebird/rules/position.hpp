#pragma once

#include <array>
#include <cstdint>

#include "engine/core/bits.hpp"
#include "games/snakebird/rules/size_class.hpp"

namespace levelsmith::snakebird {

/// A set of birds and blocks ("things") by their numbers, birds first.
template <int Capacity>
class ThingSet {
 public:
  constexpr void toggle(int thing) { bits_.flip(thing); }
  constexpr void toggle_if(int thing, bool condition) { bits_.flip_field(thing, condition ? 1 : 0); }
  constexpr void toggle_all(const ThingSet& things) { bits_ ^= things.bits_; }
  [[nodiscard]] constexpr bool contains(int thing) const { return bits_.test(thing); }
  [[nodiscard]] constexpr bool empty() const { return !bits_.any(); }
  [[nodiscard]] constexpr bool has_any_below(int bound) const { return bits_.field(0, bound) != 0; }
  [[nodiscard]] constexpr bool has_any_from(int bound) const { return bits_.width() > bound; }

  template <class Visit>
  constexpr void for_each(const Visit& visit) const {
    if constexpr (Capacity == 1) {
      // A constant index lets a small position live in registers.
      if (contains(0)) visit(0);
    } else {
      bits_.for_each(visit);
    }
  }

 private:
  Bits<(Capacity + word_bits - 1) / word_bits> bits_;
};

/// The working form of a state. Cells are numbered row by row, as in `Board::tiles`.
template <SizeClass Class>
struct Position {
  using Cells = Bits<Class.board_words>;
  using Things = ThingSet<Class.birds + Class.blocks>;

  struct Thing {
    /// Empty once it is gone.
    Cells cells;
    /// A bird's head, or a block's first cell.
    int anchor = 0;
  };

  struct Body {
    /// Two bits a link, from the head on, each the way toward the tail; then a 1 that marks the end.
    Bits<Class.trail_words> trail;
    /// Twice the number of links: where the trail's end mark stands.
    int trail_end = 0;
    /// From the head's cell to the tail's, so that shifting the bird leaves it as it is.
    int tail_offset = 0;
  };

  std::array<Thing, Class.birds + Class.blocks> things{};
  std::array<Body, Class.birds> bodies{};
  Things present;
  Cells fruit;
  /// The same fruit, by their numbers.
  Bits<Class.fruit_words> fruit_left;
  /// The cells right above ground or fruit.
  Cells perches;
};

}  // namespace levelsmith::snakebird
