#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "games/sokoban/room.hpp"

namespace levelsmith::sokoban {

/// The lowest spot of a set that has one.
template <int Words>
int first_of(const Bits<Words>& spots) {
  int word = 0;
  while (word + 1 < Words && spots.words[word] == 0) ++word;
  return word * word_bits + std::countr_zero(spots.words[word]);
}

template <int Words>
Bits<Words> only(int spot) {
  // With no index that varies, the words stay in registers.
  Bits<Words> spots;
  for (int word = 0; word < Words; ++word)
    spots.words[word] = static_cast<std::uint64_t>(Bits<Words>::word_of(spot) == word) << (spot & 63);
  return spots;
}

template <int Words>
Bits<Words> key_of(Bits<Words> boxes, int player_spot) {
  boxes.words[0] |= static_cast<std::uint64_t>(player_spot);
  return boxes;
}

/// A box's step from one spot to the next.
struct Push {
  int from = 0;
  int to = 0;
};

/// A room in the fewest words, with what the searches ask of it for many spots at once.
template <int Words>
class Bitboards {
 public:
  using Spots = Bits<Words>;

  explicit Bitboards(const Room& room)
      : floors(resized<Words>(room.floors.words)),
        goals(resized<Words>(room.goals.words)),
        stride_(room.stride),
        first_spot_(room.first_spot) {
    for (Spots more = goals.kept_if(room.can_be_won); more.any(); more = pulled(more) & ~alive) alive |= more;
    const auto stuck_along = [&](Direction way) {
      return ~(moved(floors, way) & moved(floors, opposite(way))) |
             ~(moved(alive, way) | moved(alive, opposite(way)));
    };
    stuck_in_row_ = stuck_along(Direction::right);
    stuck_in_column_ = stuck_along(Direction::down);
  }

  [[nodiscard]] Spots boxes_of(const Spots& key) const { return key & floors; }
  [[nodiscard]] int player_of(const Spots& key) const { return static_cast<int>(key.field(0, first_spot_)); }

  /// Each spot a step further, whether there is floor or not.
  [[nodiscard]] Spots moved(const Spots& spots, Direction direction) const {
    const int distance = direction == Direction::left || direction == Direction::right ? 1 : stride_;
    return direction == Direction::up || direction == Direction::left ? spots.lowered(distance)
                                                                      : spots.raised(distance);
  }

  [[nodiscard]] Spots around(const Spots& spots) const {
    return spots.raised(1) | spots.lowered(1) | spots.raised(stride_) | spots.lowered(stride_);
  }

  /// Where a player can walk from any of the spots.
  [[nodiscard]] Spots region(Spots spots, const Spots& boxes) const {
    const Spots open = floors & ~boxes;
    for (Spots before; spots != before; spots |= around(spots) & open) before = spots;
    return spots;
  }

  /// The key of all positions that differ only by a walk.
  [[nodiscard]] Spots region_key(const Spots& boxes, int player_spot) const {
    return key_of(boxes, first_of(region(only<Words>(player_spot), boxes)));
  }

  /// From where one push takes a lone box to any of the spots.
  [[nodiscard]] Spots pulled(const Spots& spots) const {
    Spots sources;
    for (const Direction way : all_directions) sources |= moved(spots, way) & moved(floors, opposite(way));
    return sources & floors;
  }

  /// The boxes that can never move again: each is held, both ways, by walls, dead squares or the others.
  [[nodiscard]] Spots frozen(Spots boxes) const {
    for (Spots before; boxes != before;) {
      before = boxes;
      boxes &= (stuck_in_row_ | boxes.raised(1) | boxes.lowered(1)) &
               (stuck_in_column_ | boxes.raised(stride_) | boxes.lowered(stride_));
    }
    return boxes;
  }

  /// Calls `visit(push, boxes_after)` for each push from where the player may stand, unless it is plainly
  /// lost: onto a dead square, or leaving a box frozen off the goals.
  template <class Visit>
  void for_each_push(const Spots& standing, const Spots& boxes, const Visit& visit) const {
    const Spots free = alive & ~boxes;
    const auto push = [&](Direction way, int offset) {
      (moved(standing, way) & boxes & moved(free, opposite(way))).for_each([&](int from) {
        const Spots after = boxes ^ only<Words>(from) ^ only<Words>(from + offset);
        if (!frozen(after).intersects(~goals)) visit(Push{from, from + offset}, after);
      });
    };
    push(Direction::up, -stride_);
    push(Direction::right, 1);
    push(Direction::down, stride_);
    push(Direction::left, -1);
  }

  /// Calls `visit(boxes_before, player_spot_before)` for each push that could have left the player there.
  template <class Visit>
  void for_each_pull(const Spots& standing, const Spots& boxes, const Visit& visit) const {
    const auto pull = [&](Direction way, int offset) {
      (moved(boxes, way) & standing & moved(standing, opposite(way))).for_each([&](int to) {
        visit(boxes ^ only<Words>(to - offset) ^ only<Words>(to), to + offset);
      });
    };
    pull(Direction::up, -stride_);
    pull(Direction::right, 1);
    pull(Direction::down, stride_);
    pull(Direction::left, -1);
  }

  /// Adds a shortest walk to the one push that turns `boxes` into `after`, and that push.
  void add_moves(int player_spot, const Spots& boxes, const Spots& after, Moves& moves) const {
    const Spots pushed = boxes & ~after;
    const auto way_onto = [&](const Spots& spot, const Spots& targets) {
      return *std::ranges::find_if(all_directions,
                                   [&](Direction way) { return moved(spot, way).intersects(targets); });
    };
    const Direction push = way_onto(pushed, after & ~boxes);
    // By the most steps that are left.
    std::vector<Spots> near{moved(pushed, opposite(push))};
    while (!near.back().test(player_spot))
      near.push_back(near.back() | (around(near.back()) & floors & ~boxes));
    near.pop_back();
    for (Spots spot = only<Words>(player_spot); !near.empty(); near.pop_back()) {
      moves.push_back({0, way_onto(spot, near.back())});
      spot = moved(spot, direction_of(moves.back()));
    }
    moves.emplace_back(0, push);
  }

  Spots floors;
  Spots goals;
  /// From where a lone box can be pushed to a goal. The rest of the floor is the dead squares.
  Spots alive;

 private:
  int stride_;
  int first_spot_;
  Spots stuck_in_row_;
  Spots stuck_in_column_;
};

}  // namespace levelsmith::sokoban
