#include "games/sokoban/solver/route.hpp"

#include "games/sokoban/bitboards.hpp"

namespace levelsmith::sokoban_solver {
namespace {

/// A position that hauls are played on.
struct Progress {
  Squares boxes;
  Square player = 0;

  /// False if the haul cannot be made. Its steps are added to `shifts`, if any.
  bool play(Haul haul, Layout& layout, const Sinks& sinks, Shifts* shifts = nullptr) {
    layout.set(boxes);
    layout.find_regions();
    if (!layout.has_box(haul.from) || !layout.is_free(player)) return false;
    layout.join_obstacles(haul.from);
    const bool sinks_box = sinks.squares.test(haul.to);
    const std::span<const Place> places = layout.destinations(layout.sides_in_reach(haul.from, player));
    const auto found = std::ranges::find_if(places, [&](const Place& place) {
      return place.square == haul.to && (sinks_box || (place.sides >> haul.side & 1) != 0);
    });
    if (found == places.end()) return false;
    std::erase(boxes, haul.from);
    if (!sinks_box) boxes.push_back(haul.to);
    player = sinks_box ? haul.to : static_cast<Square>(haul.to + layout.maze().steps[haul.side]);
    if (shifts == nullptr) return true;
    const auto first = std::ssize(*shifts);
    for (const Place* place = &*found; place->steps > 0; place = &places[place->previous])
      shifts->push_back({places[place->previous].square, place->square});
    std::reverse(shifts->begin() + first, shifts->end());
    return true;
  }
};

}  // namespace

void straighten(Route& route, const Maze& maze, const Sinks& sinks) {
  constexpr std::size_t farthest = 24;
  Layout layout(maze);
  std::vector<Haul>& hauls = route.hauls;
  Progress before{maze.sources, route.first_player};
  // The boxes end as they did, so the rest of the route holds if the player ends in the same region.
  const auto holds = [&](const std::vector<Haul>& changed, std::size_t first, std::size_t last) {
    Progress progress = before;
    for (std::size_t at = first; at < last; ++at) {
      if (!progress.play(changed[at], layout, sinks)) return false;
    }
    const Haul second = hauls[last];
    layout.set(progress.boxes);
    layout.find_regions();
    const int player = sinks.squares.test(second.to) ? second.to : second.to + maze.steps[second.side];
    return layout.region_of(progress.player) == layout.region_of(player);
  };
  const auto join = [&](std::size_t first) {
    const std::size_t end = std::min(hauls.size(), first + farthest);
    std::size_t second = first + 1;
    while (second < end && hauls[second].from != hauls[first].to) ++second;
    if (second == end || sinks.squares.test(hauls[first].to)) return false;
    for (const auto [kept, dropped] : {std::array{second, first}, std::array{first, second}}) {
      std::vector<Haul> changed = hauls;
      changed[kept] = {hauls[first].from, hauls[second].to, hauls[second].side};
      changed.erase(changed.begin() + static_cast<std::ptrdiff_t>(dropped));
      if (!holds(changed, first, second)) continue;
      hauls = changed;
      return true;
    }
    return false;
  };
  for (std::size_t count = 0; count != hauls.size();) {
    count = hauls.size();
    before = {maze.sources, route.first_player};
    for (std::size_t first = 0; first < hauls.size();) {
      if (!join(first)) before.play(hauls[first++], layout, sinks);
    }
  }
}

PackingOrder packing_order_of(const Route& route, const Maze& maze, const Sinks& sinks) {
  PackingOrder order{.first = maze.sources};
  for (const Haul& haul : route.hauls) {
    const bool sinks_box = sinks.squares.test(haul.to);
    std::erase(order.first, haul.from);
    if (!sinks_box) order.first.push_back(haul.to);
    // One that only lets the player through has no stage to show for it.
    if (haul.from != haul.to) order.steps.push_back({sinks_box ? Square{0} : haul.to, haul.from});
  }
  std::ranges::reverse(order.steps);
  return order;
}

Shifts pushes_of(const Route& route, const Maze& maze) {
  Layout layout(maze);
  Progress progress{maze.sources, route.first_player};
  Shifts shifts;
  for (const Haul& haul : route.hauls) progress.play(haul, layout, {}, &shifts);
  if (!maze.pulls) return shifts;
  std::ranges::reverse(shifts);
  for (Shift& shift : shifts) std::swap(shift.from, shift.to);
  return shifts;
}

Moves moves_of(const Shifts& pushes, const Room& room, const Maze& maze) {
  const sokoban::Bitboards<Room::most_words> bitboards(room);
  Moves moves;
  Room::Spots boxes = room.boxes;
  int player_spot = room.start;
  for (const auto [from, to] : pushes) {
    if (boxes == room.goals) break;
    const Room::Spots before = boxes;
    boxes.flip(from - maze.margin);
    boxes.flip(to - maze.margin);
    bitboards.add_moves(player_spot, before, boxes, moves);
    player_spot = from - maze.margin;
  }
  return moves;
}

Shifts pushes_in(const Moves& moves, const Maze& maze) {
  Maze::Set boxes = Maze::set_of(maze.sources);
  Shifts pushes;
  int player = maze.start;
  for (const Move move : moves) {
    player += maze.steps[move.control];
    if (!boxes.test(player)) continue;
    pushes.push_back({static_cast<Square>(player), static_cast<Square>(player + maze.steps[move.control])});
    boxes.flip(pushes.back().from);
    boxes.flip(pushes.back().to);
  }
  return pushes;
}

}  // namespace levelsmith::sokoban_solver
