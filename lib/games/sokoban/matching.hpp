#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "games/sokoban/bitboards.hpp"

namespace levelsmith::sokoban {

/// The fewest pushes that would take each box to a goal of its own if no box were in another's way.
///
/// It is the Hungarian method, which keeps its pairs and prices from call to call: only the boxes that have
/// moved since are matched anew, and a search mostly asks about positions that differ in one or two.
class Matching {
 public:
  template <int Words>
  Matching(const Room& room, const Bitboards<Words>& bitboards) : Matching(room) {
    int column = 0;
    bitboards.goals.for_each([&](int goal_spot) {
      Bits<Words> seen;
      int pushes = 0;
      for (auto layer = only<Words>(goal_spot); layer.any(); layer = bitboards.pulled(layer) & ~seen) {
        layer.for_each([&](int spot) { distances_[spot * size_ + column] = pushes; });
        seen |= layer;
        ++pushes;
      }
      ++column;
    });
  }

  /// With distances by spot, and then by goal.
  Matching(int goal_count, std::vector<int> distances, int unreachable)
      : size_(goal_count), unreachable_(unreachable), distances_(std::move(distances)), goals_(size_) {}

  /// What a box counts for when its goal is out of its reach. It is more than any true total.
  [[nodiscard]] int unreachable() const { return unreachable_; }

  /// There must be as many boxes as goals.
  template <int Words>
  int pushes(const Bits<Words>& boxes) {
    Bits<Words> unmatched = boxes;
    for (Goal& column : goals_) {
      if (boxes.test(column.box_spot)) {
        unmatched.flip(column.box_spot);
      } else {
        column.box_spot = no_box;
      }
    }
    unmatched.for_each([&](int spot) { add_box(spot); });
    int total = 0;
    for (int column = 0; column < size_; ++column) total += distance(goals_[column].box_spot, column);
    return total;
  }

  /// The box that `pushes` last gave to a goal.
  [[nodiscard]] int box_of(int column) const { return goals_[column].box_spot; }

 private:
  /// The lowest bits of a set are no spots.
  static constexpr int no_box = 0;

  struct Goal {
    int box_spot = no_box;
    std::int64_t price = 0;
    // While a box is added: the cheapest chain of swaps that ends here, and the goal before in that chain.
    std::int64_t cost = 0;
    int previous = 0;
    bool is_settled = false;
  };

  explicit Matching(const Room& room);

  [[nodiscard]] int distance(int spot, int column) const { return distances_[spot * size_ + column]; }
  void add_box(int spot);

  int size_;
  int unreachable_;
  /// By spot, and then by goal.
  std::vector<int> distances_;
  std::vector<Goal> goals_;
};

}  // namespace levelsmith::sokoban
