#include "games/sokoban/solver/hotspots.hpp"

#include "games/sokoban/solver/layout.hpp"

namespace levelsmith::sokoban_solver {

Hotspots::Hotspots(const Maze& maze, const Budget& budget) : numbers_(maze.size) {
  for (const Square square : maze.floors)
    numbers_[square] = maze.alive[square] != 0 ? static_cast<int>(count_++) : 0;
  pairs_.resize(count_ * count_);
  Layout layout(maze);
  // A few targets stand for all, as each costs a search for each square.
  const int targets_per_sample = (maze.box_count() + 3) / 4;
  for (const Square blocker : maze.floors) {
    if (maze.alive[blocker] == 0 || budget.stopped()) continue;
    layout.set({&blocker, 1});
    layout.join_obstacles();
    for (int target = 0; target < maze.box_count(); target += targets_per_sample) {
      if (maze.targets[target] == blocker) continue;
      Maze::Set unhindered;
      unhindered.set(blocker);
      for (const Place& place : layout.origins(maze.targets[target])) unhindered.set(place.square);
      for (const Square square : maze.floors) {
        if (unhindered.test(square) || maze.distance(square, target) == maze.no_way) continue;
        pairs_[numbers_[blocker] * count_ + numbers_[square]] = 1;
        pairs_[numbers_[square] * count_ + numbers_[blocker]] = 1;
      }
    }
  }
}

void Hotspots::Tally::clear() {
  sums_.assign(hotspots_.count_, 0);
  total_ = 0;
}

void Hotspots::Tally::add(Square square) {
  const int number = hotspots_.numbers_[square];
  total_ += sums_[number];
  const std::span row(&hotspots_.pairs_[number * sums_.size()], sums_.size());
  std::ranges::transform(sums_, row, sums_.begin(), std::plus<std::uint8_t>());
}

}  // namespace levelsmith::sokoban_solver
