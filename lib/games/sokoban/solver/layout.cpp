#include "games/sokoban/solver/layout.hpp"

#include <numeric>
#include <utility>

namespace levelsmith::sokoban_solver {

Layout::Layout(const Maze& maze)
    : maze_(maze),
      obstacles_(maze.islands),
      regions_(maze.size),
      by_region_(maze.floors.size() + 1),
      places_(4 * maze.floors.size() + 1),
      seen_sides_(maze.size) {}

void Layout::set(std::span<const Square> boxes) {
  for (const Square square : boxes_) obstacles_[square] = 0;
  boxes_.assign(boxes.begin(), boxes.end());
  auto number = static_cast<std::uint16_t>(maze_.island_count);
  for (const Square square : boxes_) obstacles_[square] = ++number;
  knows_contacts_ = false;
}

void Layout::find_regions() {
  constexpr std::uint16_t unnumbered = 0xffff;
  std::uint16_t* const regions = regions_.data();
  Square* const found = by_region_.data();
  for (int square = 0, size = maze_.size; square < size; ++square)
    regions[square] = obstacles_[square] == 0 ? unnumbered : 0;
  region_starts_.assign(1, 0);
  const std::array<int, 4> steps = maze_.steps;
  int count = 0;
  for (const Square first : maze_.floors) {
    if (regions[first] != unnumbered) continue;
    const auto number = static_cast<std::uint16_t>(region_starts_.size());
    regions[first] = number;
    found[count] = first;
    for (int at = count++; at < count; ++at) {
      const int square = found[at];
      for (const int step : steps) {
        // Without a branch, which would be mispredicted half of the time.
        const bool is_new = regions[square + step] == unnumbered;
        regions[square + step] &= number | (is_new ? 0 : unnumbered);
        found[count] = static_cast<Square>(square + step);
        count += is_new ? 1 : 0;
      }
    }
    region_starts_.push_back(count);
  }
}

unsigned Layout::sides_in_reach(int box_square, int player) const {
  unsigned sides = 0;
  for (int way = 0; way < 4; ++way)
    sides |= (regions_[box_square + maze_.steps[way]] == regions_[player] ? 1U : 0U) << way;
  return sides;
}

void Layout::list_contacts() {
  contacts_.clear();
  for (const Square square : boxes_) {
    std::uint16_t last = 0;
    for (int way = 0; way < 4; ++way) {
      const int beside = square + maze_.steps[way];
      for (const std::uint16_t other :
           {obstacles_[beside], obstacles_[beside + maze_.steps[(way + 1) & 3]]}) {
        if (other == 0 || other == last || other > obstacles_[square]) continue;
        contacts_.push_back({obstacles_[square], other});
        last = other;
      }
    }
  }
  knows_contacts_ = true;
}

void Layout::join_obstacles(Square lifted) {
  if (!knows_contacts_) list_contacts();
  lifted_ = lifted;
  const int left_out = lifted == 0 ? 0 : obstacles_[lifted];
  groups_.resize(1 + maze_.island_count + boxes_.size());
  std::iota(groups_.begin(), groups_.end(), 0);
  cut_loops_ = 0;
  for (auto [one, other] : contacts_) {
    if (one == left_out || other == left_out) continue;
    while (groups_[one] != one) one = groups_[one];
    while (groups_[other] != other) other = groups_[other];
    if (one < other) std::swap(one, other);
    cut_loops_ += one != other && one <= maze_.island_count ? 1 : 0;
    groups_[one] = other;
  }
  for (std::uint16_t& group : groups_) group = groups_[group];
}

Place Layout::place_at(int square, int side) const {
  // By open side: the group that lies between it and the next open side, clockwise.
  std::array<int, 4> gaps{};
  unsigned sides = 0;
  int walls = 0;
  for (int way = 0; way < 4; ++way) {
    const int beside = square + maze_.steps[way];
    const int turn = maze_.steps[(way + 1) & 3];
    const int next = obstacles_[square + turn] != 0 ? obstacles_[square + turn] : obstacles_[beside + turn];
    gaps[way] = is_free(beside) ? groups_[next] : 0;
    sides |= (is_free(beside) ? 1U : 0U) << way;
  }
  int more_regions = sides == 0 ? -1 : 0;
  for (int way = 0; way < 4; ++way) {
    if (gaps[way] == 0) continue;
    bool is_new = true;
    for (int earlier = 0; earlier < way; ++earlier) {
      if (gaps[earlier] != gaps[way]) continue;
      const unsigned between = (2U << way) - (2U << earlier);
      sides &= (between >> side & 1) != 0 ? between : ~between;
      is_new = false;
    }
    more_regions += is_new ? 0 : 1;
    walls += is_new && gaps[way] <= maze_.island_count ? 1 : 0;
  }
  return {.square = static_cast<Square>(square),
          .side = static_cast<std::uint8_t>(side),
          .sides = static_cast<std::uint8_t>(sides),
          .more_regions = static_cast<std::int8_t>(more_regions),
          .more_cuts = static_cast<std::int8_t>(std::max(walls - 1, 0))};
}

std::span<const Place> Layout::follow(Place first, bool pulls, bool avoids_dead_squares) {
  std::size_t count = 1;
  places_[0] = first;
  seen_sides_[first.square] = first.sides;
  for (std::size_t at = 0; at < count; ++at) {
    const Place from = places_[at];
    for (unsigned sides = from.sides; sides != 0; sides &= sides - 1) {
      const int side = std::countr_zero(sides);
      const int to = from.square + maze_.steps[pulls ? side : opposite_way(side)];
      if ((seen_sides_[to] >> side & 1) != 0 || !is_free(pulls ? to + maze_.steps[side] : to)) continue;
      if (avoids_dead_squares && maze_.alive[to] == 0) continue;
      Place& place = places_[count++] = place_at(to, side);
      place.previous = static_cast<std::uint16_t>(at);
      place.steps = from.steps + 1;
      seen_sides_[to] |= place.sides;
    }
  }
  const std::span<const Place> found(places_.data(), count);
  for (const Place& place : found) seen_sides_[place.square] = 0;
  return found;
}

std::span<const Place> Layout::destinations(unsigned sides) {
  const std::uint16_t number = std::exchange(obstacles_[lifted_], 0);
  Place first = place_at(lifted_, 0);
  first.sides = static_cast<std::uint8_t>(sides);
  const std::span<const Place> found = follow(first, maze_.pulls, true);
  obstacles_[lifted_] = number;
  return found;
}

std::span<const Place> Layout::origins(Square target) {
  unsigned sides = 0;
  for (int way = 0; way < 4; ++way) sides |= (is_free(target + maze_.steps[way]) ? 1U : 0U) << way;
  const Place first{.square = target, .sides = static_cast<std::uint8_t>(sides)};
  return follow(first, !maze_.pulls, false);
}

}  // namespace levelsmith::sokoban_solver
