#include "games/sokoban/solver/deadlocks.hpp"

#include <utility>

namespace levelsmith::sokoban_solver {

Deadlocks::Deadlocks(const Maze& maze, bool fills_targets)
    : maze_(maze),
      scratch_(maze),
      marks_(maze.size),
      search_(maze, fills_targets),
      unrefuted_(
          std::bit_floor(std::min<std::size_t>(2 * maze.floors.size() * maze.floors.size(), 1 << 16))) {}

std::uint64_t Deadlocks::memory_bytes() const {
  return choices_.size() * maze_.size * sizeof(Targets) + patterns_.memory_bytes() +
         unrefuted_.size() * sizeof(std::uint64_t);
}

bool Deadlocks::has_frozen_box(const Layout& layout) {
  frozen_.assign(layout.boxes().begin(), layout.boxes().end());
  for (const Square square : frozen_) marks_[square] = 1;
  const auto is_open = [&](int square) { return maze_.is_floor(square) && marks_[square] == 0; };
  const auto thaws = [&](Square square) {
    marks_[square] = 0;
    for (int way = 0; way < 4; ++way) {
      const int to = square + maze_.steps[way];
      if (maze_.alive[to] != 0 && is_open(to) && is_open(maze_.stand(square, way)) &&
          is_open(maze_.after(square, way)))
        return true;
    }
    marks_[square] = 1;
    return false;
  };
  while (std::erase_if(frozen_, thaws) > 0) continue;
  for (const Square square : frozen_) marks_[square] = 0;
  return !std::ranges::all_of(frozen_, [&](Square square) { return maze_.is_target(square); });
}

const std::vector<Targets>& Deadlocks::choices_around_frozen() {
  if (const auto found = choices_.find(frozen_); found != choices_.end()) return found->second;
  constexpr std::size_t most_bytes = 2 << 20;
  if (choices_.size() * maze_.size * sizeof(Targets) > most_bytes) choices_.clear();
  std::vector<Targets>& choices = choices_[frozen_];
  choices.resize(maze_.size);
  scratch_.set(frozen_);
  scratch_.join_obstacles();
  for (int target = 0; target < maze_.box_count(); ++target) {
    const Square square = maze_.targets[target];
    choices[square].set(target);
    if (!scratch_.is_free(square)) continue;
    for (const Place& place : scratch_.origins(square)) choices[place.square].set(target);
  }
  return choices;
}

bool Deadlocks::is_stuck(const Layout& layout, const Targets& filled) {
  if (has_frozen_box(layout)) return true;
  const std::vector<Targets>& choices = choices_around_frozen();
  assignment_.clear();
  return !std::ranges::all_of(layout.boxes(),
                              [&](Square square) { return assignment_.add(choices[square] & ~filled); });
}

bool Deadlocks::has_dead_corral(const Layout& layout, Square player, Square moved) {
  if (layout.region_count() == 1) return false;
  int last = 0;
  for (const int step : maze_.steps) {
    const int region = layout.region_of(moved + step);
    if (region == 0 || region == layout.region_of(player) || region == std::exchange(last, region)) continue;
    if (refutes_fence(layout, player, moved, region)) return true;
  }
  return refutes_fence(layout, player, moved, 0);
}

/// The fence is the nearest boxes that hang together with the moved one, through each other and through one
/// region, or through all that the player is shut out of. `visited_` has that floor too.
void Deadlocks::gather_fence(const Layout& layout, Square player, Square moved, int only_region) {
  constexpr std::size_t most_boxes = 12;
  fence_.assign(1, moved);
  visited_.assign(1, moved);
  marks_[moved] = 1;
  for (std::size_t at = 0; at < visited_.size() && fence_.size() < most_boxes; ++at) {
    for (const int step : maze_.steps) {
      const auto square = static_cast<Square>(visited_[at] + step);
      const int region = layout.region_of(square);
      const bool is_inside =
          only_region != 0 ? region == only_region : region != 0 && region != layout.region_of(player);
      if (marks_[square] != 0 || !(is_inside || layout.has_box(square))) continue;
      marks_[square] = 1;
      visited_.push_back(square);
      if (!is_inside) fence_.push_back(square);
    }
  }
  for (const Square square : visited_) marks_[square] = 0;
}

bool Deadlocks::refutes_fence(const Layout& layout, Square player, Square moved, int only_region) {
  gather_fence(layout, player, moved, only_region);
  if (visited_.size() == fence_.size()) return false;
  std::uint64_t hash = 0;
  for (const Square square : visited_) hash += hash_of(layout.has_box(square) ? square : -square);
  std::uint64_t& slot = unrefuted_[hash & (unrefuted_.size() - 1)];
  if (slot == hash) return false;
  const std::optional<Square> empty_target = search_.refute(fence_, player, layout);
  if (empty_target) {
    learn(layout, player, *empty_target);
  } else {
    slot = hash;
  }
  return empty_target.has_value();
}

/// Leaves out each box that the proof can do without, so that the pattern fits more positions.
void Deadlocks::learn(const Layout& layout, Square player, Square empty_target) {
  for (std::size_t at = fence_.size(); at-- > 0 && fence_.size() > 1;) {
    visited_ = fence_;
    visited_.erase(visited_.begin() + static_cast<std::ptrdiff_t>(at));
    if (const std::optional<Square> target = search_.refute(visited_, player, layout)) {
      fence_ = visited_;
      empty_target = *target;
    }
  }
  std::ranges::sort(fence_);
  scratch_.set(fence_);
  scratch_.find_regions();
  patterns_.add(fence_, scratch_.region(scratch_.region_of(player)), empty_target);
}

}  // namespace levelsmith::sokoban_solver
