#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "engine/core/bits.hpp"
#include "games/snakebird/fast_path/column_map.hpp"
#include "games/snakebird/fast_path/column_marks.hpp"
#include "games/snakebird/fast_path/supports.hpp"

namespace levelsmith::snakebird {

template <class Visit>
void for_each_bit(unsigned bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// The things of one position, each as a list of places and as marks on a map, on which moves are tried and
/// taken back. Things are numbered birds first, and sets of them are bits.
class PieceMap {
 public:
  static constexpr int most_things = Supports::most_things;
  static constexpr int most_cells = 24;

  enum class MoveResult : std::uint8_t { playing, lost, refused, undecided };

  /// A bird that is about to move, with its tail off the map.
  struct Mover {
    int bird = 0;
    int head = 0;
    int tail = 0;
    Supports supports;
    /// What falls unless the head's new place holds it.
    unsigned loose = 0;
  };

  PieceMap(const ColumnMap& map, int birds, bool may_push)
      : tiles_below_of_(map.tiles_below_of.data()),
        offsets_(map.offsets),
        birds_((1U << birds) - 1),
        unpushable_(may_push ? 0 : birds_) {
    const auto end = std::ranges::transform(map.is_ground, marks_.begin(), [](std::uint8_t is_ground) {
                       return static_cast<Marks>(is_ground * Supports::firm);
                     }).out;
    std::fill_n(end, ColumnTiles::depth, 0);
  }

  void put_fruit(int place, bool is_there) { marks_[place] = is_there ? Supports::firm : 0; }
  void open_exits(bool are_open) {
    events_ = ColumnTiles::portal_here | (are_open ? ColumnTiles::exit_here : 0);
  }

  void take_off(int thing) {
    if (((present_ >> thing) & 1) != 0) paint(thing, 0, 0);
    present_ &= ~(1U << thing);
  }

  /// `place_of` is asked for each cell in turn, a bird's from the head on.
  template <class PlaceOf>
  void put_on(int thing, int count, const PlaceOf& place_of) {
    Thing& placed = things_[thing];
    std::fill_n(placed.places.begin(), usual_cells, place_of(0));
    for (int i = 1; i < count; ++i) placed.places[i] = place_of(i);
    placed.count = count;
    std::uint64_t tiles_below = 0;
    if (!is_bird(thing)) placed.for_each([&](int place) { tiles_below |= tiles_below_of_[place]; });
    placed.footing = (tiles_below & (ColumnTiles::spike_here << 1)) != 0 ? Supports::firm : 0;
    paint(thing, 0, 1U << thing);
    present_ |= 1U << thing;
  }

  /// Call when all the things are on.
  void survey() {
    Supports supports;
    for_each_bit(present_, [&](int thing) {
      supports.rest_on(thing, things_[thing].footing | marks_beside(thing, 1));
    });
    supports_ = supports;
  }

  [[nodiscard]] unsigned birds_present() const { return present_ & birds_; }

  /// Until `lower_tail`, the tail's entry in the bird's list is free for the head's new place.
  Mover lift_tail(int bird) {
    Thing& body = things_[bird];
    Mover mover{bird, body.places[0], body.places[body.count - 1], supports_};
    body.places[body.count - 1] = mover.head;
    marks_[mover.tail] = 0;
    const unsigned carried = marks_[mover.tail - 1] & ~(Supports::firm | 1U << bird);
    if (carried != 0 && (body.count == 1 || (marks_beside(bird, -1) & carried) == 0)) {
      mover.supports.forget(std::countr_zero(carried), 1U << bird);
    }
    mover.supports.forget(bird, body.count == 1 ? UINT8_MAX : ~marks_beside(bird, 1));
    mover.loose = mover.supports.loose_among(present_);
    return mover;
  }

  void lower_tail(const Mover& mover) {
    things_[mover.bird].move_tail(mover.tail);
    marks_[mover.tail] = static_cast<Marks>(1U << mover.bird);
  }

  /// Takes a direction in which there is no wall, and leaves the map as it was. Each thing that is pushed or
  /// may have dropped is reported to the update's `shift` or `remove`.
  template <class KeyUpdate>
  MoveResult try_move(const Mover& mover, int way, KeyUpdate& update) {
    const int offset = offsets_[way];
    const int target = mover.head + offset;
    const unsigned own_mark = 1U << mover.bird;
    const unsigned met = marks_[target];
    unsigned pushed = 0;
    unsigned loose = mover.loose;
    if (((tiles_below_of_[target] & (events_ | ColumnTiles::spike_here)) | met) != 0 ||
        target == mover.tail) {
      if (target == mover.tail || (met & (own_mark | unpushable_)) != 0) return MoveResult::refused;
      if ((tiles_below_of_[target] & ColumnTiles::spike_here) != 0) return MoveResult::lost;
      if ((tiles_below_of_[target] & events_) != 0 || met == Supports::firm) return MoveResult::undecided;
      const MoveResult push = find_pushed(own_mark, met, offset, pushed);
      if (push != MoveResult::playing) return push;
      loose = mover.supports.lifting(pushed).loose_among(present_);
    }
    if (loose == 0) return MoveResult::playing;

    things_[mover.bird].move_tail(target);
    if (loose == own_mark) return settle_alone(mover.bird, update);
    shift(pushed, offset);
    marks_[target] = static_cast<Marks>(own_mark);
    const MoveResult result = settle(loose, pushed, update);
    marks_[target] = 0;
    shift(pushed, -offset);
    return result;
  }

 private:
  static constexpr int usual_cells = 4;

  struct Thing {
    int count = 0;
    /// Firm for a block on a spike.
    unsigned footing = 0;
    /// A short list is filled up with its first place.
    std::array<int, most_cells> places;

    /// A fixed count spares the loop its mispredicted end, and a repeated place does no harm.
    template <class Visit>
    void for_each(const Visit& visit) {
      for (int i = 0; i < usual_cells; ++i) visit(places[i]);
#pragma GCC unroll 1
      for (int i = usual_cells; i < count; ++i) visit(places[i]);
    }

    void move_tail(int place) {
      if (count == 1) std::fill_n(places.begin(), usual_cells, place);
      places[count - 1] = place;
    }
  };

  [[nodiscard]] bool is_bird(int thing) const { return ((birds_ >> thing) & 1) != 0; }

  [[nodiscard]] unsigned marks_beside(int thing, int offset) {
    unsigned marks = 0;
    things_[thing].for_each([&](int place) { marks |= marks_[place + offset]; });
    return marks;
  }

  void paint(int thing, int offset, unsigned mark) {
    things_[thing].for_each([&](int& place) { marks_[place += offset] = static_cast<Marks>(mark); });
  }

  void shift(unsigned things, int offset) {
    for_each_bit(things, [&](int thing) { paint(thing, 0, 0); });
    for_each_bit(things, [&](int thing) { paint(thing, offset, 1U << thing); });
  }

  MoveResult find_pushed(unsigned pusher, unsigned first, int offset, unsigned& pushed) {
    unsigned met = first;
    std::uint64_t tiles_below = 0;
    do {
      const int thing = std::countr_zero(met & ~pushed);
      pushed |= 1U << thing;
      things_[thing].for_each([&](int place) {
        met |= marks_[place + offset];
        tiles_below |= tiles_below_of_[place + offset];
      });
      if (((met & (Supports::firm | pusher)) |
           (tiles_below & (ColumnTiles::wall_here | ColumnTiles::spike_here))) != 0) {
        return MoveResult::refused;
      }
    } while (met != pushed);
    return (tiles_below & events_) != 0 ? MoveResult::undecided : MoveResult::playing;
  }

  struct View {
    ColumnMarks marks_below;
    std::uint64_t tiles_below = 0;
  };

  View look_down(int thing) {
    View view;
    things_[thing].for_each([&](int place) {
      view.marks_below.add(&marks_[place + 1]);
      view.tiles_below |= tiles_below_of_[place];
    });
    return view;
  }

  /// Lost stands for a block that is gone, too.
  [[nodiscard]] MoveResult result_of_fall(std::uint64_t tiles_below, int drop) const {
    const std::uint64_t passed = tiles_below & ColumnTiles::within[drop];
    if ((passed & events_ * low_bits(ColumnTiles::depth)) != 0) return MoveResult::undecided;
    if ((passed & low_bits(2 * ColumnTiles::depth)) != 0) return MoveResult::lost;
    return drop < ColumnTiles::depth ? MoveResult::playing : MoveResult::undecided;
  }

  template <class KeyUpdate>
  MoveResult settle_alone(int bird, KeyUpdate& update) {
    const View view = look_down(bird);
    const int drop = view.marks_below.gap_to(~(1U << bird));
    update.shift(bird, drop, false);
    return result_of_fall(view.tiles_below, drop);
  }

  /// All loose things fall at one speed, so each stops after its gap to something at rest, or its gap to
  /// another loose thing plus that one's drop: shortest paths, found nearest first.
  template <class KeyUpdate>
  MoveResult settle(unsigned loose, unsigned pushed, KeyUpdate& update) {
    constexpr int per_row = 8;
    // The least of `drop * per_row + thing` names both.
    int nearest = INT32_MAX;
    for_each_bit(loose, [&](int thing) {
      const View view = views_[thing] = look_down(thing);
      const std::uint64_t holding_spikes =
          is_bird(thing) ? 0 : (view.tiles_below & low_bits(ColumnTiles::depth)) >> 1;
      drops_[thing] = std::min(view.marks_below.gap_to(~loose), std::countr_zero(holding_spikes));
      nearest = std::min(nearest, drops_[thing] * per_row + thing);
    });
    MoveResult result = MoveResult::playing;
    for (unsigned falling = loose; falling != 0;) {
      const int thing = nearest & (per_row - 1);
      int drop = static_cast<int>(static_cast<unsigned>(nearest) / per_row);
      const MoveResult fall = result_of_fall(views_[thing].tiles_below, drop);
      if (fall == MoveResult::undecided) return fall;
      if (fall == MoveResult::playing) {
        update.shift(thing, drop, ((pushed >> thing) & 1) != 0);
      } else {
        update.remove(thing);
        result = is_bird(thing) ? fall : result;
        drop = ColumnTiles::depth;
      }
      falling ^= 1U << thing;
      nearest = INT32_MAX;
      for_each_bit(falling, [&](int other) {
        drops_[other] = std::min(drops_[other], drop + views_[other].marks_below.gap_to(1U << thing));
        nearest = std::min(nearest, drops_[other] * per_row + other);
      });
    }
    return result;
  }

  const std::uint64_t* tiles_below_of_;
  std::array<int, 4> offsets_;
  unsigned birds_;
  unsigned unpushable_;
  unsigned present_ = 0;
  std::uint64_t events_ = 0;
  Supports supports_;
  std::array<Thing, most_things> things_;
  std::array<View, most_things> views_;
  std::array<int, most_things> drops_{};
  /// By place, the bit of the thing there, or firm for ground and fruit. A marks_below may read past the last
  /// place.
  std::array<Marks, ColumnMap::most_places + ColumnTiles::depth> marks_;
};

}  // namespace levelsmith::snakebird
