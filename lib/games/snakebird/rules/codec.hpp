#pragma once

#include <algorithm>
#include <array>

#include "engine/game/playthrough.hpp"
#include "games/snakebird/rules/block_slots.hpp"
#include "games/snakebird/rules/key_layout.hpp"
#include "games/snakebird/rules/position.hpp"
#include "games/snakebird/rules/terrain.hpp"

namespace levelsmith::snakebird {

/// Turns positions into keys and boards, and back. A key lists the birds, and the blocks of each shape, in
/// sorted order, which is what makes them interchangeable.
template <SizeClass Class>
class Codec {
 public:
  using Key = Bits<Class.key_words>;
  using Position = snakebird::Position<Class>;

  Codec(const Board& board, const KeyLayout& layout) : terrain_(board), layout_(layout) {
    const Size size = board.size;
    for (int i = 0; i < layout.fruit; ++i) {
      fruit_cells_[i] = size.index(board.pieces[thing_count() + i].cells.front());
      start_.fruit.flip(fruit_cells_[i]);
      start_.fruit_left.flip(i);
    }
    start_.perches = terrain_.above(terrain_.solid | start_.fruit);
    for (int i = 0; i < thing_count(); ++i) {
      const Piece& piece = board.pieces[i];
      start_.present.toggle(i);
      start_.things[i].anchor = size.index(piece.cells.front());
      for (const Cell cell : piece.cells) start_.things[i].cells.flip(size.index(cell));
      if (i < actor_count()) start_.bodies[i] = body_of(piece);
    }
    if constexpr (Class.blocks > 0) block_slots_ = block_slots_of<Class.blocks>(board, layout);
  }

  [[nodiscard]] int key_bits() const { return layout_.key_bits(); }
  [[nodiscard]] int actor_count() const { return Class.bare ? Class.birds : layout_.birds; }
  [[nodiscard]] static int actor_id(const Board& board, int bird) { return board.pieces[bird].id; }
  [[nodiscard]] const Position& start() const { return start_; }

  [[nodiscard]] Key pack(const Position& position) const {
    Key key;
    pack_birds(position, key);
    if constexpr (Class.blocks > 0) pack_blocks(position, key);
    if (layout_.fruit > 0) copy_field(position.fruit_left, 0, key, layout_.fruit_offset, layout_.fruit);
    return key;
  }

  void unpack(const Key& key, Position& position) const {
    position.present = {};
    for (int bird = 0; bird < actor_count(); ++bird) unpack_bird(key, bird, position);
    if constexpr (Class.blocks > 0) {
      for (int block = 0; block < layout_.blocks; ++block) unpack_block(key, block, position);
    }
    position.fruit = {};
    position.fruit_left = {};
    if (layout_.fruit > 0) copy_field(key, layout_.fruit_offset, position.fruit_left, 0, layout_.fruit);
    for (int i = 0; i < layout_.fruit; ++i) {
      position.fruit.flip_field(fruit_cells_[i], position.fruit_left.field(i, 1));
    }
    position.perches = terrain_.above(terrain_.solid | position.fruit);
  }

  [[nodiscard]] StateView view_of(const Key& key) const {
    StateView seen;
    for (int bird = 0; bird < actor_count(); ++bird) {
      Bits<Class.trail_words> trail;
      copy_field(key, bird * layout_.bird_bits, trail, 0, layout_.trail_bits);
      if (trail.any()) seen.heads.push_back(layout_.size.cell(head_in(key, bird)));
    }
    if (layout_.fruit > 0) copy_field(key, layout_.fruit_offset, seen.items_left, 0, layout_.fruit);
    return seen;
  }

  [[nodiscard]] Board board_of(const Board& start, const Position& position) const {
    Board board{start.size, start.tiles, {}};
    position.present.for_each([&](int thing) {
      Piece piece{start.pieces[thing].kind, start.pieces[thing].id, {}};
      const auto add = [&](int cell) { piece.cells.push_back(start.size.cell(cell)); };
      if (thing < actor_count()) {
        walk_body(position.things[thing].anchor, position.bodies[thing], add);
      } else {
        position.things[thing].cells.for_each(add);
      }
      board.pieces.push_back(std::move(piece));
    });
    position.fruit_left.for_each([&](int i) { board.pieces.push_back(start.pieces[thing_count() + i]); });
    return board;
  }

 protected:
  using Cells = typename Position::Cells;
  using Body = typename Position::Body;

  [[nodiscard]] const Terrain<Class>& terrain() const { return terrain_; }
  [[nodiscard]] bool is_classic() const { return !Class.bare && layout_.classic; }
  [[nodiscard]] int thing_count() const { return Class.bare ? Class.birds : layout_.birds + layout_.blocks; }

  [[nodiscard]] int fruit_number(int cell) const {
    int number = 0;
    for (int i = 0; i < layout_.fruit; ++i) number = fruit_cells_[i] == cell ? i : number;
    return number;
  }

 private:
  template <int From, int To>
  static void copy_field(const Bits<From>& from, int from_offset, Bits<To>& to, int to_offset, int width) {
    if constexpr (From == 1 || To == 1) {
      to.flip_field(to_offset, from.field(from_offset, width));
    } else {
      constexpr int part = word_bits - 1;
      for (int done = 0; done < width; done += part) {
        to.flip_field(to_offset + done, from.field(from_offset + done, std::min(part, width - done)));
      }
    }
  }

  [[nodiscard]] Body body_of(const Piece& bird) const {
    Body body;
    for (std::size_t i = 1; i < bird.cells.size(); ++i, body.trail_end += 2) {
      body.trail.flip_field(body.trail_end, index_of(direction_between(bird.cells[i - 1], bird.cells[i])));
    }
    body.trail.flip(body.trail_end);
    body.tail_offset = layout_.size.index(bird.cells.back()) - layout_.size.index(bird.cells.front());
    return body;
  }

  /// Returns the tail's cell.
  template <class Visit>
  int walk_body(int cell, const Body& body, const Visit& visit) const {
    visit(cell);
    for (int link = 0; link < body.trail_end; link += 2) {
      cell += terrain_.offsets[body.trail.field(link, 2)];
      visit(cell);
    }
    return cell;
  }

  /// Birds that have left are all zeros, and sort last.
  void pack_birds(const Position& position, Key& key) const {
    std::array<std::uint64_t, Class.birds> order{};
    for (int bird = 0; bird < actor_count(); ++bird) {
      const auto head = static_cast<std::uint64_t>(position.things[bird].anchor);
      const auto& body = position.bodies[bird];
      if constexpr (Class.key_words == 1) {
        insert_sorted(order, 0, bird, head << layout_.trail_bits | body.trail.words[0]);
      } else {
        insert_sorted(order, 0, bird, body.trail.any() ? (head + 1) * max_birds + bird : bird);
      }
    }
    for (int slot = 0; slot < actor_count(); ++slot) {
      const int offset = slot * layout_.bird_bits;
      if constexpr (Class.key_words == 1) {
        key.flip_field(offset, order[slot]);
      } else {
        const auto bird = static_cast<int>(order[slot] % max_birds);
        copy_field(position.bodies[bird].trail, 0, key, offset, layout_.trail_bits);
        key.flip_field(offset + layout_.trail_bits, position.things[bird].anchor);
      }
    }
  }

  void pack_blocks(const Position& position, Key& key) const {
    std::array<int, Class.blocks> places{};
    for (int slot = 0; slot < layout_.blocks; ++slot) {
      const auto [thing, group_start] = block_slots_[slot];
      const int place = position.present.contains(thing) ? position.things[thing].anchor + 1 : 0;
      insert_sorted(places, group_start, slot, place);
    }
    for (int slot = 0; slot < layout_.blocks; ++slot) {
      key.flip_field(layout_.blocks_offset + slot * layout_.block_bits, places[slot]);
    }
  }

  [[nodiscard]] int head_in(const Key& key, int bird) const {
    return static_cast<int>(key.field(bird * layout_.bird_bits + layout_.trail_bits, layout_.head_bits));
  }

  void unpack_bird(const Key& key, int bird, Position& position) const {
    auto& thing = position.things[bird];
    Body& body = position.bodies[bird];
    thing = {{}, head_in(key, bird)};
    body.trail = {};
    copy_field(key, bird * layout_.bird_bits, body.trail, 0, layout_.trail_bits);
    if (!body.trail.any()) return;
    position.present.toggle(bird);
    body.trail_end = body.trail.width() - 1;
    body.tail_offset =
        walk_body(thing.anchor, body, [&](int cell) { thing.cells.flip(cell); }) - thing.anchor;
  }

  void unpack_block(const Key& key, int slot, Position& position) const {
    const int thing = block_slots_[slot].thing;
    const int offset = layout_.blocks_offset + slot * layout_.block_bits;
    const int anchor = static_cast<int>(key.field(offset, layout_.block_bits)) - 1;
    if (anchor < 0) {
      position.things[thing] = {};
      return;
    }
    const auto& first = start_.things[thing];
    position.things[thing] = {first.cells.shifted(anchor - first.anchor), anchor};
    position.present.toggle(thing);
  }

  Terrain<Class> terrain_;
  KeyLayout layout_;
  Position start_;
  std::array<int, Class.fruit_words * word_bits> fruit_cells_{};
  std::array<BlockSlot, Class.blocks> block_slots_{};
};

}  // namespace levelsmith::snakebird
