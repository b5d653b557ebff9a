#pragma once

#include <optional>

#include "games/sokoban/solver/layout.hpp"

namespace levelsmith::sokoban_solver {

/// A PI-corral is floor that the player is shut out of, by boxes that can only be pushed into it, all of
/// which pushes can be made now. If it needs a push at all, some solution with the fewest pushes begins with
/// one.
class CorralPruning {
 public:
  /// The boxes whose moves have to be tried: those of such a corral, or else all. The layout must know its
  /// regions.
  std::span<const Square> boxes_to_move(const Layout& layout, Square player);

 private:
  /// The number of pushes into the corral that grows from a region, if it is a PI-corral.
  std::optional<int> grow(const Layout& layout, int first_region, int own_region);
  void take(const Layout& layout, int square);

  bool needs_push_ = false;
  Squares fence_;
  Squares best_;
  Maze::Set taken_;
};

}  // namespace levelsmith::sokoban_solver
