#pragma once

#include <algorithm>
#include <optional>
#include <type_traits>

#include "engine/game/rules.hpp"
#include "games/snakebird/rules/codec.hpp"

namespace levelsmith::snakebird {

/// The rules of both Snakebird games (docs/rules.md). The contest's boards have no blocks, portals or water,
/// so the two differ only in whether a bird may push.
template <SizeClass Class>
class Rules : public Codec<Class> {
  using Base = Codec<Class>;
  using Base::is_classic;
  using Base::terrain;
  using Base::thing_count;

 public:
  using Base::actor_count;
  using Base::Base;
  using typename Base::Key;
  using typename Base::Position;

  [[nodiscard]] unsigned open_controls(const Position& position, int bird) const {
    if (Class.birds > 1 && !position.present.contains(bird)) return 0;
    Cells blockers = position.things[bird].cells;
    if (!is_classic()) {
      for (int other = 0; other < actor_count(); ++other) blockers |= position.things[other].cells;
    }
    const int head = position.things[bird].anchor;
    unsigned open = 0;
    for (int way = 0; way < 4; ++way) {
      // Where the terrain blocks, this looks at the head itself, which blocks too.
      const int target =
          head + (terrain().offsets[way] & -static_cast<int>(terrain().leads_on[way].test(head)));
      open |= (blockers.test(target) ? 0U : 1U) << way;
    }
    return open;
  }

  [[nodiscard]] std::string_view obstacle(const Position& position, int bird, Direction direction) const {
    if (!position.present.contains(bird)) return "that bird has left";
    const Size size = terrain().size;
    const Cell target = neighbour(size.cell(position.things[bird].anchor), direction);
    if (!size.contains(target)) return "the edge of the board is in the way";
    if (terrain().solid.test(size.index(target))) return "ground is in the way";
    if (position.things[bird].cells.test(size.index(target))) return "the bird's own body is in the way";
    return "another bird is in the way, and these rules have no pushing";
  }

  template <class Watch = Unwatched>
  Step step(const Position& from, int bird, Direction direction, Position& to,
            const Watch& watch = {}) const {
    const int target = from.things[bird].anchor + terrain().offset(direction);
    if (terrain().spikes.test(target)) return {Outcome::lost, "the bird moves onto a spike"};
    Things pushed;
    if (is_classic() && !find_pushed(from, bird, direction, pushed)) {
      return {Outcome::refused, "what the bird pushes cannot move"};
    }
    copy(from, to);
    Triggers triggers;
    if constexpr (!Class.bare) shift(to, pushed, terrain().offset(direction), triggers);
    advance(to, bird, direction);
    if (has_portals() && terrain().portals.test(target)) triggers.add(bird, target);
    watch(to);
    return settle(to, triggers, watch);
  }

 private:
  using Cells = typename Position::Cells;
  using Things = typename Position::Things;

  /// How often a portal was newly covered in one move or drop, and the last such case.
  struct Triggers {
    int count = 0;
    int thing = 0;
    int portal = 0;

    void add(int by_thing, int at_portal) { *this = {count + 1, by_thing, at_portal}; }
  };

  /// Finds a fall that repeats itself, by Brent's method over the positions after each jump.
  class LoopGuard {
   public:
    bool has_seen(const Key& key) {
      if (jumps_ > 0 && key == marked_) return true;
      if (std::has_single_bit(++jumps_)) marked_ = key;
      return false;
    }

   private:
    Key marked_;
    unsigned jumps_ = 0;
  };

  [[nodiscard]] bool has_portals() const { return !Class.bare && terrain().portal_count != 0; }

  [[nodiscard]] bool has_water() const { return !Class.bare && terrain().has_water; }

  void copy(const Position& from, Position& to) const {
    if constexpr (Class.bare) {
      to = from;
    } else {
      for (int i = 0; i < thing_count(); ++i) to.things[i] = from.things[i];
      for (int i = 0; i < actor_count(); ++i) to.bodies[i] = from.bodies[i];
      to.present = from.present;
      to.fruit = from.fruit;
      to.fruit_left = from.fruit_left;
      to.perches = from.perches;
    }
  }

  /// Takes the things that meet `area` out of `candidates`, and returns them.
  static Things take_touching(const Position& position, Things& candidates, const Cells& area) {
    Things taken;
    candidates.for_each(
        [&](int thing) { taken.toggle_if(thing, position.things[thing].cells.intersects(area)); });
    candidates.toggle_all(taken);
    return taken;
  }

  static Cells cells_of(const Position& position, const Things& things) {
    Cells cells;
    things.for_each([&](int thing) { cells |= position.things[thing].cells; });
    return cells;
  }

  /// False when the push is refused.
  bool find_pushed(const Position& position, int bird, Direction direction, Things& pushed) const {
    const auto& pusher = position.things[bird];
    const int offset = terrain().offset(direction);
    Things joined;
    for (int i = 0; i < thing_count(); ++i)
      joined.toggle_if(i, position.things[i].cells.test(pusher.anchor + offset));
    if (joined.empty()) return true;

    Cells obstacles = position.fruit | pusher.cells;
    obstacles.flip(pusher.anchor + position.bodies[bird].tail_offset);
    Things standing = position.present;
    standing.toggle(bird);
    standing.toggle_all(joined);
    while (!joined.empty()) {
      pushed.toggle_all(joined);
      const Cells cells = cells_of(position, joined);
      if (cells.intersects(terrain().stops_pushes[index_of(direction)])) return false;
      const Cells front = cells.shifted(offset);
      if (front.intersects(obstacles)) return false;
      joined = take_touching(position, standing, front);
    }
    return true;
  }

  void shift(Position& position, const Things& things, int distance, Triggers& triggers) const {
    things.for_each([&](int index) {
      auto& thing = position.things[index];
      const Cells cells = thing.cells.shifted(distance);
      if (has_portals() && !(has_water() && cells.intersects(terrain().waters))) {
        for (const int cell : terrain().portal_cells) {
          if (cells.test(cell) && !thing.cells.test(cell)) triggers.add(index, cell);
        }
      }
      thing = {cells, thing.anchor + distance};
    });
  }

  void advance(Position& position, int bird, Direction direction) const {
    auto& thing = position.things[bird];
    auto& body = position.bodies[bird];
    const int tail = thing.anchor + body.tail_offset;
    thing.anchor += terrain().offset(direction);
    thing.cells.flip(thing.anchor);
    body.trail = body.trail.raised(2);
    body.trail.flip_field(0, index_of(opposite(direction)));
    body.tail_offset = tail - thing.anchor;
    if (position.fruit.test(thing.anchor)) {
      body.trail_end += 2;
      position.fruit.flip(thing.anchor);
      position.fruit_left.flip(this->fruit_number(thing.anchor));
      position.perches = terrain().above(terrain().solid | position.fruit);
      return;
    }
    const std::uint64_t last_link = body.trail.field(body.trail_end, 2);
    // Clears the last link and the end mark above it, and sets the mark in the link's place.
    body.trail.flip_field(body.trail_end, last_link ^ 0b101U);
    body.tail_offset -= terrain().offsets[last_link];
    thing.cells.flip(tail);
  }

  template <class Watch>
  Step settle(Position& position, Triggers triggers, const Watch& watch) const {
    constexpr Step drowned{Outcome::lost, "a bird drowns"};
    std::optional<LoopGuard> guard;
    for (;;) {
      if (has_water() && !sink_blocks(position, watch)) return drowned;
      if (has_portals() && triggers.count == 1 && jump(position, triggers)) {
        watch(position);
        if (has_water() && !sink_blocks(position, watch)) return drowned;
        if (!guard) guard.emplace();
        if (guard->has_seen(this->pack(position)))
          return {Outcome::lost, "the fall through the portals never ends"};
      }
      if (leave_by_exits(position)) {
        watch(position);
        if (!position.present.has_any_below(actor_count())) return {Outcome::won, {}};
      }
      Cells rests = position.perches;
      const Things loose = find_loose(position, rests);
      if (loose.empty()) return {};
      triggers = {};
      const Step fall = drop(position, loose, rests, triggers, watch);
      if (fall.outcome == Outcome::lost) return fall;
    }
  }

  /// False when a bird is in the water.
  template <class Watch>
  bool sink_blocks(Position& position, const Watch& watch) const {
    Things dry = position.present;
    const Things wet = take_touching(position, dry, terrain().waters);
    if (wet.has_any_below(actor_count())) return false;
    if (!wet.empty()) remove_blocks(position, wet, watch);
    return true;
  }

  template <class Watch>
  static void remove_blocks(Position& position, const Things& blocks, const Watch& watch) {
    blocks.for_each([&](int block) { position.things[block] = {}; });
    position.present.toggle_all(blocks);
    watch(position);
  }

  bool jump(Position& position, const Triggers& trigger) const {
    const Size size = terrain().size;
    const auto [first, second] = terrain().portal_cells;
    const int arrival = first + second - trigger.portal;
    const Cell from = size.cell(trigger.portal);
    const Cell to = size.cell(arrival);
    auto& thing = position.things[trigger.thing];
    bool inside = true;
    thing.cells.for_each([&](int index) {
      const Cell cell = size.cell(index);
      inside = inside && size.contains({cell.row + to.row - from.row, cell.col + to.col - from.col});
    });
    if (!inside) return false;
    const Cells landing = thing.cells.shifted(arrival - trigger.portal);
    const Cells others = cells_of(position, position.present) ^ thing.cells;
    if (landing.intersects(terrain().solid | terrain().spikes | position.fruit | others)) return false;
    thing = {landing, thing.anchor + arrival - trigger.portal};
    return true;
  }

  bool leave_by_exits(Position& position) const {
    bool left = false;
    for (int bird = 0; bird < actor_count(); ++bird) {
      if (!terrain().exits.test(position.things[bird].anchor)) continue;
      if (position.fruit_left.any() || !position.present.contains(bird)) continue;
      position.things[bird] = {};
      position.bodies[bird] = {};
      position.present.toggle(bird);
      left = true;
    }
    return left;
  }

  /// The things that nothing holds. `rests` gains the cells on top of the held ones.
  Things find_loose(const Position& position, Cells& rests) const {
    Things loose = position.present;
    Cells held;
    const auto hold_if_on = [&](int thing, const Cells& support) {
      const Cells& cells = position.things[thing].cells;
      const bool is_held = cells.intersects(support);
      loose.toggle_if(thing, is_held);
      held |= cells.kept_if(is_held);
    };
    for (int bird = 0; bird < actor_count(); ++bird) hold_if_on(bird, rests);
    if constexpr (Class.blocks > 0) {
      const Cells block_rests = rests | terrain().spike_tops;
      for (int block = actor_count(); block < thing_count(); ++block) hold_if_on(block, block_rests);
    }
    if constexpr (Class.birds + Class.blocks > 1) {
      while (!loose.empty()) {
        rests |= terrain().above(held);
        const Things stacked = take_touching(position, loose, rests);
        if (stacked.empty() || loose.empty()) break;
        held = cells_of(position, stacked);
      }
    }
    return loose;
  }

  /// Lets the loose things fall, as far as the first row at which something may happen.
  template <class Watch>
  Step drop(Position& position, const Things& loose, const Cells& rests, Triggers& triggers,
            const Watch& watch) const {
    constexpr Step fell_off{Outcome::lost, "a bird falls off the board"};
    const auto& land = terrain();
    Cells falling = cells_of(position, loose);
    const bool only_birds = Class.blocks == 0 || !loose.has_any_from(actor_count());
    if (falling.intersects(land.bottom_row)) {
      if (only_birds) return fell_off;
      Things rest = loose;
      const Things gone = take_touching(position, rest, land.bottom_row);
      if (gone.has_any_below(actor_count())) return fell_off;
      // They held nothing up, so the others may as well drop in the next round.
      remove_blocks(position, gone, watch);
      return {};
    }

    int distance = land.size.cols;
    falling = land.below(falling);
    if constexpr (std::is_same_v<Watch, Unwatched>) {
      Cells events = rests | land.spikes | land.exits;
      if constexpr (!Class.bare) events |= land.spike_tops | land.waters;
      const Cells stops = events | land.bottom_row;
      // A trigger depends on the row just before, so with portals things fall a row at a time.
      if (!has_portals()) {
        for (; !falling.intersects(stops); distance += land.size.cols) falling = land.below(falling);
        if (only_birds && !falling.intersects(events)) return fell_off;
      }
    }
    // A spike holds a block, so whatever is on one now is a bird.
    const bool spiked = falling.intersects(land.spikes);
    if (!spiked || !std::is_same_v<Watch, Unwatched>) shift(position, loose, distance, triggers);
    watch(position);
    return spiked ? Step{Outcome::lost, "a bird lands on a spike"} : Step{};
  }
};

}  // namespace levelsmith::snakebird
