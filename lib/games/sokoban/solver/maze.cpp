#include "games/sokoban/solver/maze.hpp"

#include "games/sokoban/solver/layout.hpp"

namespace levelsmith::sokoban_solver {

Maze::Maze(const Room& room, bool is_backward)
    : pulls(is_backward),
      margin(2 * room.stride + 2),
      size(room.end_spot + 2 * margin),
      no_way(4 * room.goals.count() * room.floors.count()),
      steps{-room.stride, 1, room.stride, -1},
      start(static_cast<Square>(room.start + margin)),
      target_numbers(size, -1),
      alive(size),
      nearest(size, no_way) {
  const auto list = [&](const Room::Spots& spots, Squares& squares) {
    spots.for_each([&](int spot) { squares.push_back(static_cast<Square>(spot + margin)); });
  };
  list(room.floors, floors);
  list(room.boxes, pulls ? targets : sources);
  list(room.goals, pulls ? sources : targets);
  for (int target = 0; target < box_count(); ++target)
    target_numbers[targets[target]] = static_cast<std::int16_t>(target);
  number_islands();
  measure_distances();
}

void Maze::number_islands() {
  constexpr std::uint16_t unnumbered = 0xffff;
  islands.assign(size, unnumbered);
  for (const Square square : floors) islands[square] = 0;
  std::vector<int> open;
  const auto take = [&](int square) {
    if (square < 0 || square >= size || islands[square] != unnumbered) return;
    islands[square] = static_cast<std::uint16_t>(island_count);
    open.push_back(square);
  };
  for (int first = 0; first < size; ++first) {
    if (islands[first] != unnumbered) continue;
    ++island_count;
    for (take(first); !open.empty();) {
      const int square = open.back();
      open.pop_back();
      for (int way = 0; way < 4; ++way) {
        take(square + steps[way]);
        take(square + steps[way] + steps[(way + 1) & 3]);
      }
    }
  }
}

void Maze::measure_distances() {
  distances.assign(static_cast<std::size_t>(size) * box_count(), no_way);
  Layout empty(*this);
  empty.set({});
  empty.join_obstacles();
  for (int target = 0; target < box_count(); ++target) {
    for (const Place& place : empty.origins(targets[target])) {
      int& least = distances[place.square * box_count() + target];
      least = std::min<int>(least, place.steps);
      alive[place.square] = 1;
      nearest[place.square] = std::min(nearest[place.square], least);
    }
  }
}

}  // namespace levelsmith::sokoban_solver
