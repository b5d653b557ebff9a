#pragma once

#include <array>
#include <bit>
#include <type_traits>
#include <utility>

#include "games/snakebird/fast_path/level_tables.hpp"

namespace levelsmith::snakebird {

/// Keeps a pieces in step with a key, and makes the keys of its successors. A key is treated as a number: to
/// shift a thing is to add to it.
template <int KeyWords>
class KeyedMap {
 public:
  using Key = Bits<KeyWords>;
  using Number = std::conditional_t<KeyWords == 1, std::uint64_t, __uint128_t>;

  /// What is common to one bird's moves.
  struct Crawl {
    /// Those that lead into neither a wall nor the bird's neck.
    unsigned ways;
    /// The key with the trail moved on, and its first link still 0.
    Number key;
    Number link_unit;
    Number head_unit;
  };

  /// The key of a successor in the making, its things not yet in order.
  struct KeyUpdate {
    const KeyedMap* origin;
    Number key;
    int push;

    void shift(int thing, int drop, bool is_pushed) {
      key += origin->units_[thing] *
             static_cast<Number>(drop * origin->layout_.size.cols + (is_pushed ? push : 0));
    }
    void remove(int block) { key -= origin->units_[block] * origin->fields_[block]; }
  };

  explicit KeyedMap(const LevelTables& tables)
      : pieces(tables.map, tables.layout.birds, tables.layout.classic),
        tables_(tables),
        layout_(tables.layout) {
    pieces.open_exits(true);
    for (int bird = 0; bird < layout_.birds; ++bird)
      units_[bird] = Number{1} << (bird * layout_.bird_bits + layout_.trail_bits);
    for (int slot = 0; slot < layout_.blocks; ++slot)
      units_[layout_.birds + slot] = Number{1} << block_offset(slot);
  }

  /// Neighbouring states differ in little, so only what has changed is put on the pieces again.
  void load(const Key& key) {
    const auto number = std::bit_cast<Number>(key);
    const Number differences = number ^ std::exchange(key_, number);
    const bool only_birds_changed = differences >> (layout_.blocks_offset - 1) <= 1;
    unsigned changed = 0;
    const auto read = [&](int thing, int offset, int width) {
      const std::uint64_t field = field_of(number, offset, width);
      changed |= field != std::exchange(fields_[thing], field) ? 1U << thing : 0;
    };
    for (int bird = 0; bird < layout_.birds; ++bird) read(bird, bird * layout_.bird_bits, layout_.bird_bits);
    for (int slot = 0; slot < layout_.blocks && !only_birds_changed; ++slot) {
      read(layout_.birds + slot, block_offset(slot), layout_.block_bits);
    }
    for_each_bit(changed, [&](int thing) { pieces.take_off(thing); });
    if (!only_birds_changed && layout_.fruit > 0) load_fruit(differences);
    for_each_bit(changed, [&](int thing) { put_on(thing); });
    pieces.survey();
  }

  [[nodiscard]] Crawl crawl_of(int bird) const {
    const std::uint64_t trail = fields_[bird] & low_bits(layout_.trail_bits);
    const std::uint64_t end_mark = std::uint64_t{1} << (std::bit_width(trail | 1) - 1);
    const std::uint64_t has_neck = trail > 1 ? 1 : 0;
    const int offset = bird * layout_.bird_bits;
    return {tables_.map.open_ways[fields_[bird] >> layout_.trail_bits] &
                ~static_cast<unsigned>(has_neck << (trail & 3)),
            key_ ^ Number{(trail ^ trail << 2) & (end_mark - 1)} << offset, Number{has_neck} << offset,
            units_[bird]};
  }

  [[nodiscard]] KeyUpdate update_after(const Crawl& crawl, int way) const {
    const int push = tables_.cell_offsets[way];
    return {this,
            crawl.key + crawl.link_unit * static_cast<unsigned>(way ^ 2) +
                crawl.head_unit * static_cast<Number>(push),
            push};
  }

  [[nodiscard]] Key key_of(const KeyUpdate& update) const {
    Number key = update.key;
    if (tables_.has_twin_blocks && (key ^ key_) >> layout_.blocks_offset != 0) {
      for (int slot = 1; slot < layout_.blocks; ++slot) {
        for (int at = slot; at > tables_.slots[slot].group_start; --at)
          order_pair(key, block_offset(at - 1), layout_.block_bits);
      }
    }
    const int width = layout_.bird_bits;
    if (layout_.birds == 2) {
      order_pair(key, 0, width);
    } else if (layout_.birds == 3) {
      order_three(key, width);
    } else {
      for (int bird = 1; bird < layout_.birds; ++bird) {
        for (int at = bird; at > 0; --at) order_pair(key, (at - 1) * width, width);
      }
    }
    return std::bit_cast<Key>(key);
  }

  PieceMap pieces;

 private:
  static std::uint64_t field_of(Number key, int offset, int width) {
    return static_cast<std::uint64_t>(key >> offset) & low_bits(width);
  }

  /// Puts the larger of two neighbouring fields lower.
  static void order_pair(Number& key, int offset, int width) {
    const std::uint64_t low = field_of(key, offset, width);
    const std::uint64_t high = field_of(key, offset + width, width);
    const Number swap = low ^ std::max(low, high);
    key ^= (swap | swap << width) << offset;
  }

  static void order_three(Number& key, int width) {
    const std::uint64_t a = field_of(key, 0, width);
    const std::uint64_t b = field_of(key, width, width);
    const std::uint64_t c = field_of(key, 2 * width, width);
    const std::uint64_t first = a ^ std::max({a, b, c});
    const std::uint64_t last = c ^ std::min({a, b, c});
    key ^= (Number{last} << width | (first ^ last)) << width | first;
  }

  [[nodiscard]] int block_offset(int slot) const { return layout_.blocks_offset + slot * layout_.block_bits; }

  void load_fruit(Number differences) {
    const std::uint64_t fruit = field_of(key_, layout_.fruit_offset, layout_.fruit);
    for (auto changed = field_of(differences, layout_.fruit_offset, layout_.fruit); changed != 0;
         changed &= changed - 1) {
      const int number = std::countr_zero(changed);
      pieces.put_fruit(tables_.fruit_places[number], ((fruit >> number) & 1) != 0);
    }
    pieces.open_exits(fruit == 0);
  }

  void put_on(int thing) {
    const std::uint64_t field = fields_[thing];
    if (field == 0) return;
    if (thing >= layout_.birds) {
      const auto& shape = tables_.shapes[thing - layout_.birds];
      const int first = tables_.map.places[field - 1];
      pieces.put_on(thing, static_cast<int>(shape.size()), [&](int i) { return first + shape[i]; });
      return;
    }
    const std::uint64_t trail = field & low_bits(layout_.trail_bits);
    int next = tables_.map.places[field >> layout_.trail_bits];
    pieces.put_on(thing, static_cast<int>(std::bit_width(trail) + 1) / 2, [&](int i) {
      return std::exchange(next, next + tables_.map.offsets[(trail >> (2 * i)) & 3]);
    });
  }

  const LevelTables& tables_;
  const KeyLayout layout_;
  Number key_ = 0;
  /// By thing, its part of the key; 0 when it is gone.
  std::array<std::uint64_t, PieceMap::most_things> fields_{};
  /// By thing, what moving it one cell to the right adds to the key.
  std::array<Number, PieceMap::most_things> units_{};
};

}  // namespace levelsmith::snakebird
