#include "games/sokoban/solver/candidates.hpp"

namespace levelsmith::sokoban_solver {

Score Candidates::add_hauls(Layout& layout, Square player, const Targets& filled,
                            std::span<const Place> places) {
  const Maze& maze = layout.maze();
  const Square from = places[0].square;
  guide_.lift(from);
  const Square blocker = guide_.is_settled(from) ? 0 : from;
  const int other_regions = layout.region_count() - places[0].more_regions;
  const bool opens = std::ranges::any_of(maze.steps, [&](int step) {
    return layout.is_free(from + step) && layout.region_of(from + step) != layout.region_of(player);
  });
  Score own;
  Features features{};
  for (const Place& place : places) {
    const bool sinks_box = guide_.sinks.squares.test(place.square);
    if (sinks_box && filled.test(maze.target_numbers[place.square])) continue;
    const bool belongs = guide_.rate(place, features);
    features[regions] = other_regions + (sinks_box ? 0 : place.more_regions);
    features[cut_loops] = layout.cut_loops() + (sinks_box ? 0 : place.more_cuts);
    features[blocking] = tally_.pairs(blocker, belongs ? 0 : place.square);
    if (place.steps == 0) {
      own = Score::of(features);
    } else {
      all.push_back({Score::of(features), {from, place.square, place.side}, opens});
    }
  }
  return own;
}

Score Candidates::list(Layout& layout, Square player, const Targets& filled) {
  all.clear();
  guide_.study(layout);
  tally_.clear();
  for (const Square square : layout.boxes()) {
    if (!guide_.is_settled(square) && !guide_.sinks.exist) tally_.add(square);
  }
  Score own;
  const std::span<const Square> boxes =
      guide_.sinks.exist ? layout.boxes() : pruning_.boxes_to_move(layout, player);
  for (const Square from : boxes) {
    // The first box is looked at in any case, for the score of leaving it where it is.
    const unsigned sides = layout.sides_in_reach(from, player);
    if (sides == 0 && from != boxes.front()) continue;
    layout.join_obstacles(from);
    const std::span<const Place> places = layout.destinations(sides);
    if (places.size() > 1 || from == boxes.front()) own = add_hauls(layout, player, filled, places);
  }
  return own;
}

void Candidates::mark_old(Layout& before, Square player, Haul last) {
  old_sides_.resize(before.maze().size);
  for (auto move = all.begin(); move != all.end();) {
    const Square from = move->haul.from;
    const Square was = from == last.to ? last.from : from;
    std::span<const Place> places;
    if (const unsigned sides = before.sides_in_reach(was, player); sides != 0) {
      before.join_obstacles(was);
      places = before.destinations(sides);
    }
    for (const Place& place : places) old_sides_[place.square] |= place.sides;
    for (; move != all.end() && move->haul.from == from; ++move)
      move->is_old = (old_sides_[move->haul.to] >> move->haul.side & 1) != 0;
    for (const Place& place : places) old_sides_[place.square] = 0;
  }
}

}  // namespace levelsmith::sokoban_solver
