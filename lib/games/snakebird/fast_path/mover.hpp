#pragma once

#include <array>

#include "games/snakebird/fast_path/gaps.hpp"
#include "games/snakebird/fast_path/positions.hpp"

namespace levelsmith::snakebird {

/// Makes one move in `Count` states at once, with no branch on any one of them. Pushes and falls both follow
/// from the gaps between the things, so those are measured once for all the moves.
template <int Count>
class Mover : LaneOps<Count> {
  using Ops = LaneOps<Count>;
  using Ops::all, Ops::any, Ops::lowered, Ops::min, Ops::select;
  using Lanes = typename Ops::Lanes;
  using From = Positions<Count>;
  template <class Value>
  using ByThing = std::array<Value, LevelTables::most_things>;

 public:
  /// Masks, of which at most one holds in a lane; none, where the move is refused.
  struct Outcomes {
    Lanes playing{};
    Lanes lost{};
    /// The move meets fruit, an open exit or a portal.
    Lanes undecided{};
  };

  Mover(const From& from, const KeyLayout& layout) : from_(&from), layout_(&layout) {}

  /// Call when the positions have changed.
  void measure() {
    const int count = from_->thing_count;
    for (int a = 0; a < count; ++a) {
      for (int b = 0; b < a; ++b) measure_gaps<Count>(cells_of(a), cells_of(b), gaps_[a][b], gaps_[b][a]);
    }
    for (int a = 0; a < count; ++a) {
      std::array<Lanes, 4> touched{};
      for (int b = 0; b < count; ++b) {
        if (b == a) continue;
#pragma GCC unroll 4
        for (int way = 0; way < 4; ++way)
          touched[way] |= touches(gaps_[a][b], gaps_[b][a], way) & all(1 << b);
      }
#pragma GCC unroll 4
      for (int way = 0; way < 4; ++way) touched_[way][a] = touched[way];
    }
  }

  void choose(int bird) {
    bird_ = bird;
    const auto trunk = cells_of(bird).first(cells_of(bird).size() - 1);
    for (int other = 0; other < from_->thing_count; ++other) {
      const auto cells = cells_of(other).first(other == bird ? 0 : cells_of(other).size());
      measure_gaps<Count>({&from_->birds[bird].head, 1}, cells, from_head_[other], to_head_[other]);
      measure_gaps<Count>(trunk, cells, from_trunk_[other], to_trunk_[other]);
    }
  }

  /// Moves the chosen bird. `Things` is their number, so that loops unroll; or 0 for any.
  template <int Things>
  Outcomes make(int way) {
    const int count = Things > 0 ? Things : from_->thing_count;
    const auto& bird = from_->birds[bird_];
    Lanes moves = from_->things[bird_].is_there & (bird.head_falls[way] != fall::stops);
    const Lanes target = bird.head + all(right_of(way) * column_step + down_of(way));
    for (const Lanes& place : cells_of(bird_)) moves &= place != target;

    Lanes met{};
#pragma GCC unroll 6
    for (int other = 0; other < count; ++other)
      met |= touches(from_head_[other], to_head_[other], way) & all(1 << other);
    const Lanes eats = moves & (met == all(1 << (layout_->birds + layout_->blocks)));
    if (!layout_->classic) moves &= met == 0;
    const Lanes pushed = push(met & moves, way, count, moves);

    ByThing<Lanes> is_pushed;
    ByThing<Lanes> falls;
    // Each thing's drop, with what a push adds to that or takes from it.
    ByThing<Lanes> lowerings;
    const Lanes mover_fall = min(bird.head_falls[way], bird.trunk_fall);
#pragma GCC unroll 6
    for (int thing = 0; thing < count; ++thing) {
      is_pushed[thing] = (pushed & all(1 << thing)) != 0;
      const auto& its = from_->things[thing].falls;
      falls[thing] = thing == bird_ ? mover_fall : select(is_pushed[thing], its[way], its[fall::unshifted]);
      lowerings[thing] =
          ((falls[thing] & (fall::per_row - 1)) == fall::stops ? lowered(falls[thing], 2) - 1 : all(no_gap)) +
          (is_pushed[thing] & all(down_of(way)));
    }
    shift_gaps(way, count, moves, is_pushed);
    settle(count, lowerings);

    Lanes lost{};
    Lanes undecided{};
#pragma GCC unroll 6
    for (int thing = 0; thing < count; ++thing) {
      const Lanes arrives =
          lowerings[thing] - (is_pushed[thing] & all(down_of(way))) >= lowered(falls[thing], 2);
      undecided |= arrives & ((falls[thing] & fall::event) != 0);
      if (thing < layout_->birds) {
        lost |= arrives;
      } else {
        // A block that is gone before it would have landed must not hold anything up.
        undecided |= arrives & (lowerings[thing] <= fall::most_rows);
      }
      const Lanes shift =
          (is_pushed[thing] & all(right_of(way))) + lowerings[thing] * all(layout_->size.cols);
      fields[thing] = (from_->things[thing].field + shift) & from_->things[thing].is_there & ~arrives;
    }
    fields[bird_] += moves & all(down_of(way) * layout_->size.cols + right_of(way));
    return {moves & ~undecided & ~lost, moves & ~undecided & lost, (moves & undecided) | eats};
  }

  /// Each thing's part of the key after the move, as in `Positions`.
  ByThing<Lanes> fields;

 private:
  static constexpr int right_of(int way) { return way % 2 == 1 ? 2 - way : 0; }
  static constexpr int down_of(int way) { return way % 2 == 0 ? way - 1 : 0; }

  [[nodiscard]] auto cells_of(int thing) const { return from_->things[thing].cells; }

  /// Whether a thing would run into another, given the gaps to that and from it.
  static Lanes touches(const Gaps<Count>& to, const Gaps<Count>& from, int way) {
    return (down_of(way) < 0 ? from : to)[1 + right_of(way)] == all(-(way % 2));
  }

  /// The bits of all that is pushed along with those of `met`. Takes the lanes where that is refused out of
  /// `moves`.
  Lanes push(Lanes met, int way, int count, Lanes& moves) const {
    const Lanes others = all(~(1 << bird_));
    for (int round = 2; round < count; ++round) {
      const Lanes before = met;
#pragma GCC unroll 6
      for (int thing = 0; thing < count; ++thing)
        met |= touched_[way][thing] & others & ((met & all(1 << thing)) != 0);
      if (!any(met ^ before)) break;
    }
    Lanes stuck{};
#pragma GCC unroll 6
    for (int thing = 0; thing < count; ++thing)
      stuck |= ((from_->things[thing].falls[way] < fall::event) |
                touches(to_trunk_[thing], from_trunk_[thing], way)) &
               all(1 << thing);
    moves &= (met & stuck) == 0;
    return met & moves;
  }

  /// Sets `shifted_` to the gaps after the move. A shift up or down is left to the lowerings.
  void shift_gaps(int way, int count, Lanes moves, const ByThing<Lanes>& is_pushed) {
    const auto shifted = [right = right_of(way)](const Gaps<Count>& gaps, Lanes upper, Lanes lower) {
      return select(upper ^ lower, select(upper, gaps[1 + right], gaps[1 - right]), gaps[1]);
    };
#pragma GCC unroll 6
    for (int upper = 0; upper < count; ++upper) {
#pragma GCC unroll 6
      for (int lower = 0; lower < count; ++lower) {
        if (lower != upper && lower != bird_ && upper != bird_)
          shifted_[upper][lower] = shifted(gaps_[upper][lower], is_pushed[upper], is_pushed[lower]);
      }
      // The mover's head is shifted, its trunk stays, and its tail is gone.
      const Lanes down = moves & all(down_of(way));
      shifted_[bird_][upper] = min(shifted(from_head_[upper], moves, is_pushed[upper]) - down,
                                   shifted(from_trunk_[upper], Lanes{}, is_pushed[upper]));
      shifted_[upper][bird_] = min(shifted(to_head_[upper], is_pushed[upper], moves) + down,
                                   shifted(to_trunk_[upper], is_pushed[upper], Lanes{}));
    }
  }

  /// All things fall at one speed, so each stops on the ground, or after its gap to another thing plus that
  /// one's drop: shortest paths.
  void settle(int count, ByThing<Lanes>& lowerings) const {
    for (int round = 1; round < count; ++round) {
      Lanes changed{};
#pragma GCC unroll 6
      for (int upper = 0; upper < count; ++upper) {
        Lanes least = lowerings[upper];
#pragma GCC unroll 6
        for (int lower = 0; lower < count; ++lower) {
          if (lower != upper) least = min(least, shifted_[upper][lower] + lowerings[lower]);
        }
        changed |= least ^ lowerings[upper];
        lowerings[upper] = least;
      }
      if (!any(changed)) break;
    }
  }

  const From* from_;
  const KeyLayout* layout_;
  /// By upper and lower thing.
  ByThing<ByThing<Gaps<Count>>> gaps_;
  ByThing<ByThing<Lanes>> shifted_;
  /// By direction and thing, a bit for each thing that it would run into.
  std::array<ByThing<Lanes>, 4> touched_;

  int bird_ = 0;
  ByThing<Gaps<Count>> from_head_;
  ByThing<Gaps<Count>> to_head_;
  ByThing<Gaps<Count>> from_trunk_;
  ByThing<Gaps<Count>> to_trunk_;
};

}  // namespace levelsmith::snakebird
