#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "games/snakebird/fast_path/gaps.hpp"
#include "games/snakebird/fast_path/lanes.hpp"
#include "games/snakebird/fast_path/level_tables.hpp"

namespace levelsmith::snakebird {

/// `Count` states side by side, from keys and back. Things are the birds, the blocks and, as one more that
/// nothing can shift, the fruit. A cell that a state lacks lies off the board, in a column of its thing's
/// own.
template <int Count>
class Positions : public LaneOps<Count> {
  using Ops = LaneOps<Count>;
  using Ops::all, Ops::any, Ops::field, Ops::lane_bits, Ops::lowered, Ops::min, Ops::raised, Ops::select,
      Ops::set_field;

 public:
  using typename Ops::Lanes;
  using Cells = std::span<const Lanes>;
  using Falls = std::array<Lanes, fall::count>;
  using Trail = std::array<Lanes, 2 * LevelTables::most_bird_cells / lane_bits>;

  struct Thing {
    /// From the key: a bird's head, or one more than a block's first cell.
    Lanes field;
    Lanes is_there;
    /// A bird's tail comes last.
    Cells cells;
    Falls falls;
  };

  struct Bird {
    Trail trail;
    /// The bits under the trail's end mark.
    Trail links;
    Lanes head;
    Falls head_falls;
    /// Of all its cells but the tail, which are those that it still covers after its move.
    Lanes trunk_fall;
  };

  explicit Positions(const LevelTables& tables)
      : tables_(&tables),
        layout_(&tables.layout),
        trail_limbs_((layout_->trail_bits + lane_bits - 1) / lane_bits) {}

  void unpack(const Lanes* key) {
    used_ = 0;
    thing_count = layout_->birds + layout_->blocks;
    const Lanes has_fruit = unpack_fruit(key);
    for (int bird = 0; bird < layout_->birds; ++bird) unpack_bird(key, bird, has_fruit);
    for (int slot = 0; slot < layout_->blocks; ++slot) unpack_block(key, slot);
  }

  /// Writes the birds and blocks into `key`, where they must be empty. The mover has gone a step that way,
  /// and the things have these `fields`, which it may reorder.
  void pack(int mover, int way, Lanes* fields, Lanes* key) const {
    pack_birds(mover, way, fields, key);
    Lanes* const places = fields + layout_->birds;
    for (int slot = 1; slot < layout_->blocks; ++slot) {
      for (int at = slot; at > tables_->slots[slot].group_start; --at)
        swap_if(places[at] > places[at - 1], places[at], places[at - 1]);
    }
    for (int slot = 0; slot < layout_->blocks; ++slot)
      set_field(key, layout_->blocks_offset + slot * layout_->block_bits, layout_->block_bits, places[slot]);
  }

  int thing_count = 0;
  std::array<Thing, LevelTables::most_things> things;
  std::array<Bird, LevelTables::most_birds> birds;

 private:
  static int place_of(Cell cell) { return cell.col * column_step + cell.row; }
  static Lanes nowhere(int thing) { return all(place_of({no_gap, max_side + 2 + 2 * thing})); }

  [[nodiscard]] int trail_width(int limb) const {
    return std::min(lane_bits, layout_->trail_bits - limb * lane_bits);
  }

  /// Long division, as registers have no other.
  [[nodiscard]] Lanes place_of(Lanes cell) const {
    Lanes row{};
    for (int bit = static_cast<int>(std::bit_floor(static_cast<unsigned>(layout_->size.rows))); bit > 0;
         bit /= 2) {
      const Lanes fits = cell >= all(bit * layout_->size.cols);
      cell -= fits & all(bit * layout_->size.cols);
      row |= fits & all(bit);
    }
    return cell * column_step + row;
  }

  [[nodiscard]] Falls falls_at(Lanes place, int part, Lanes offset = Lanes{}) const {
    const Lanes cell = (place & (column_step - 1)) * all(layout_->size.cols) + lowered(place, 8);
    const Lanes index = min(cell, all(layout_->size.area())) + offset;
    const std::uint64_t* const table = &tables_->falls[tables_->first_of(part)];
    const auto indices = std::bit_cast<std::array<std::uint16_t, Count>>(index);
    typename Ops::Words words;
#pragma GCC unroll 32
    for (int word = 0; word < Count; ++word) words[word] = table[indices[Ops::lane_of(word)]];
    std::array<Lanes, Ops::limbs_per_word> pairs;
    Ops::split(words, pairs.data());
    return {pairs[0] & UINT8_MAX, lowered(pairs[0], 8), pairs[1] & UINT8_MAX, lowered(pairs[1], 8), pairs[2]};
  }

  void begin(Thing& thing) {
    thing.cells = {&places_[used_], 0};
    thing.falls.fill(all(fall::nothing));
  }

  void add_cell(Thing& thing, Lanes place) {
    places_[used_++] = place;
    thing.cells = {thing.cells.data(), thing.cells.size() + 1};
  }

  static void meet(Thing& thing, const Falls& falls) {
#pragma GCC unroll 5
    for (int i = 0; i < fall::count; ++i) thing.falls[i] = min(thing.falls[i], falls[i]);
  }

  /// Returns the states that have any.
  Lanes unpack_fruit(const Lanes* key) {
    Thing& fruit = things[thing_count];
    begin(fruit);
    fruit.field = fruit.is_there = Lanes{};
    for (int i = 0; i < layout_->fruit; ++i) {
      const Lanes is_left = -field(key, layout_->fruit_offset + i, 1);
      if (any(is_left))
        add_cell(fruit, select(is_left, all(place_of(tables_->fruit[i])), nowhere(thing_count)));
      fruit.is_there |= is_left;
    }
    fruit.falls.fill(all(fall::stops));
    fruit.falls[fall::unshifted] = all(fall::per_row + fall::stops);
    thing_count += fruit.cells.empty() ? 0 : 1;
    return fruit.is_there;
  }

  void unpack_bird(const Lanes* key, int number, Lanes has_fruit) {
    Thing& thing = things[number];
    Bird& bird = birds[number];
    const int offset = number * layout_->bird_bits;
    thing.is_there = Lanes{};
    for (int limb = trail_limbs_ - 1; limb >= 0; --limb) {
      Lanes to_mark = bird.trail[limb] = field(key, offset + limb * lane_bits, trail_width(limb));
      for (int bits = 1; bits < lane_bits; bits *= 2) to_mark |= lowered(to_mark, bits);
      bird.links[limb] = lowered(to_mark, 1) | thing.is_there;
      thing.is_there |= to_mark != 0;
    }
    thing.field = field(key, offset + layout_->trail_bits, layout_->head_bits);
    bird.head = select(thing.is_there, place_of(thing.field), nowhere(number));
    bird.head_falls = falls_at(bird.head, LevelTables::body,
                               ~has_fruit & all(tables_->first_of(LevelTables::head_with_open_exits)));

    begin(thing);
    Lanes place = bird.head;
    for (int bit = 0; bit + 1 < layout_->trail_bits; bit += 2) {
      const Lanes goes_on = -field(bird.links.data(), bit, 1);
      if (!any(goes_on)) break;
      add_cell(thing, select(goes_on, place, nowhere(number)));
      meet(thing, falls_at(thing.cells.back(), LevelTables::body));
      // Up, right, down and left.
      const Lanes way = field(bird.trail.data(), bit, 2);
      place += goes_on & select((way & 1) != 0, (2 - way) * column_step, way - 1);
    }
    bird.trunk_fall = thing.falls[fall::unshifted];
    add_cell(thing, place);
    meet(thing, falls_at(place, LevelTables::body));
    meet(thing, bird.head_falls);
  }

  void unpack_block(const Lanes* key, int slot) {
    const int number = layout_->birds + slot;
    Thing& thing = things[number];
    thing.field = field(key, layout_->blocks_offset + slot * layout_->block_bits, layout_->block_bits);
    thing.is_there = thing.field != 0;
    const Lanes first = place_of(thing.field - 1);
    begin(thing);
    for (const Cell offset : tables_->shapes[slot])
      add_cell(thing, select(thing.is_there, first + all(place_of(offset)), nowhere(number)));
    meet(thing, falls_at(thing.cells.front(), LevelTables::first_block + slot));
  }

  static void swap_if(Lanes mask, Lanes& a, Lanes& b) {
    const Lanes first = a;
    a = select(mask, b, first);
    b = select(mask, first, b);
  }

  /// As `Codec` does, this lists the birds by their heads, the last cell first.
  void pack_birds(int mover, int way, const Lanes* heads, Lanes* key) const {
    const KeyLayout layout = *layout_;
    Lanes link = all(way ^ 2);
    for (int limb = 0; limb < trail_limbs_; ++limb) {
      std::array<Lanes, LevelTables::most_birds> trails{};
      std::array<Lanes, LevelTables::most_birds> sorted{};
#pragma GCC unroll 4
      for (int bird = 0; bird < LevelTables::most_birds; ++bird) {
        if (bird == layout.birds) break;
        const Lanes trail = birds[bird].trail[limb];
        trails[bird] =
            bird == mover ? trail ^ ((trail ^ (raised(trail, 2) | link)) & birds[bird].links[limb]) : trail;
        sorted[bird] = heads[bird];
#pragma GCC unroll 4
        for (int at = bird; at > 0; --at) {
          const Lanes is_later = sorted[at] > sorted[at - 1];
          swap_if(is_later, sorted[at], sorted[at - 1]);
          swap_if(is_later, trails[at], trails[at - 1]);
        }
      }
      link = lowered(birds[mover].trail[limb], lane_bits - 2);
#pragma GCC unroll 4
      for (int bird = 0; bird < LevelTables::most_birds; ++bird) {
        if (bird == layout.birds) break;
        set_field(key, bird * layout.bird_bits + limb * lane_bits, trail_width(limb), trails[bird]);
        set_field(key, bird * layout.bird_bits + layout.trail_bits, layout.head_bits, sorted[bird]);
      }
    }
  }

  const LevelTables* tables_;
  const KeyLayout* layout_;
  int trail_limbs_;
  std::array<Lanes, LevelTables::most_cells> places_;
  int used_ = 0;
};

}  // namespace levelsmith::snakebird
