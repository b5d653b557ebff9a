#include "games/sokoban/matching.hpp"

#include <limits>

namespace levelsmith::sokoban {

Matching::Matching(const Room& room)
    : size_(room.goals.count()),
      unreachable_(size_ * room.floors.count()),
      distances_(static_cast<std::size_t>(room.end_spot) * size_, unreachable_),
      goals_(size_) {}

/// Finds the cheapest chain of swaps from the box to a free goal, as Dijkstra would, and makes them.
void Matching::add_box(int spot) {
  constexpr std::int64_t endless = std::numeric_limits<std::int64_t>::max();
  for (Goal& column : goals_) {
    column.cost = endless;
    column.is_settled = false;
  }
  int last = -1;
  std::int64_t cost_so_far = 0;
  std::int64_t least = 0;
  for (int mover = spot; mover != no_box; mover = goals_[last].box_spot) {
    if (last >= 0) cost_so_far = least - distance(mover, last) - goals_[last].price;
    const int previous = last;
    least = endless;
    for (int index = 0; index < size_; ++index) {
      Goal& column = goals_[index];
      if (column.is_settled) continue;
      if (const std::int64_t cost = cost_so_far + distance(mover, index) + column.price; cost < column.cost) {
        column.cost = cost;
        column.previous = previous;
      }
      if (column.cost < least || (column.cost == least && column.box_spot == no_box)) {
        least = column.cost;
        last = index;
      }
    }
    goals_[last].is_settled = true;
  }
  for (Goal& column : goals_) column.price += column.is_settled ? least - column.cost : 0;
  for (; goals_[last].previous >= 0; last = goals_[last].previous)
    goals_[last].box_spot = goals_[goals_[last].previous].box_spot;
  goals_[last].box_spot = spot;
}

}  // namespace levelsmith::sokoban
