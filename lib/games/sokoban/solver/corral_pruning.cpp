#include "games/sokoban/solver/corral_pruning.hpp"

#include <limits>

namespace levelsmith::sokoban_solver {

/// Adds a box to the fence, or a region to the corral and the boxes around it to the fence.
void CorralPruning::take(const Layout& layout, int square) {
  const Maze& maze = layout.maze();
  if (taken_.test(square)) return;
  if (layout.has_box(square)) {
    taken_.set(square);
    fence_.push_back(static_cast<Square>(square));
    needs_push_ |= !maze.is_target(square);
    return;
  }
  for (const Square inside : layout.region(layout.region_of(square))) {
    taken_.set(inside);
    needs_push_ |= maze.is_target(inside);
    for (const int step : maze.steps) {
      if (layout.has_box(inside + step)) take(layout, inside + step);
    }
  }
}

std::optional<int> CorralPruning::grow(const Layout& layout, int first_region, int own_region) {
  const Maze& maze = layout.maze();
  fence_.clear();
  taken_ = {};
  needs_push_ = false;
  take(layout, layout.region(first_region).front());
  int pushes = 0;
  for (std::size_t done = 0; done < fence_.size();) {
    const Square from = fence_[done++];
    for (const int step : maze.steps) {
      const int stand = from - step;
      const int to = from + step;
      if (!maze.is_floor(stand) || maze.alive[to] == 0 || taken_.test(stand)) continue;
      if (layout.has_box(to) && taken_.test(to)) continue;
      // Whatever keeps the push from being made now joins the corral, and so stays until the first push.
      if (layout.region_of(stand) != own_region) {
        take(layout, stand);
      } else if (layout.region_of(to) == own_region) {
        return std::nullopt;
      } else {
        take(layout, to);
        pushes += layout.is_free(to) ? 1 : 0;
      }
    }
  }
  return needs_push_ ? std::optional(pushes) : std::nullopt;
}

std::span<const Square> CorralPruning::boxes_to_move(const Layout& layout, Square player) {
  std::span<const Square> boxes = layout.boxes();
  if (layout.maze().pulls) return boxes;
  int fewest = std::numeric_limits<int>::max();
  for (int region = 1; region <= layout.region_count(); ++region) {
    if (region == layout.region_of(player)) continue;
    const std::optional<int> pushes = grow(layout, region, layout.region_of(player));
    if (!pushes || *pushes >= fewest) continue;
    fewest = *pushes;
    best_.swap(fence_);
    boxes = best_;
  }
  return boxes;
}

}  // namespace levelsmith::sokoban_solver
