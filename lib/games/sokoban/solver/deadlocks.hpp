#pragma once

#include <map>

#include "games/sokoban/solver/assignment.hpp"
#include "games/sokoban/solver/corral_search.hpp"
#include "games/sokoban/solver/patterns.hpp"

namespace levelsmith::sokoban_solver {

/// Proves positions lost, and learns from those that took a search. It never calls one lost that can be won.
class Deadlocks {
 public:
  Deadlocks(const Maze& maze, bool fills_targets);

  /// Whether a box can never move again, and is on no target.
  bool has_frozen_box(const Layout& layout);
  /// That, or the boxes cannot each get past the frozen ones to a target of their own. The `filled` targets
  /// are not to be had.
  bool is_stuck(const Layout& layout, const Targets& filled = {});
  /// Whether it holds a set of boxes that was proved to lose.
  [[nodiscard]] bool is_known(const Layout& layout, Square player) const {
    return patterns_.match(layout, player);
  }
  /// Searches the corrals by the box that last moved. The layout must know its regions.
  bool has_dead_corral(const Layout& layout, Square player, Square moved);

  /// The states of those searches.
  [[nodiscard]] std::uint64_t states() const { return search_.states(); }
  [[nodiscard]] std::uint64_t memory_bytes() const;

 private:
  const std::vector<Targets>& choices_around_frozen();
  void gather_fence(const Layout& layout, Square player, Square moved, int only_region);
  bool refutes_fence(const Layout& layout, Square player, Square moved, int only_region);
  void learn(const Layout& layout, Square player, Square empty_target);

  const Maze& maze_;
  Layout scratch_;

  Squares frozen_;
  std::vector<std::uint8_t> marks_;
  /// By the frozen boxes, and then by square: the targets that a box there can get to.
  std::map<Squares, std::vector<Targets>> choices_;
  Assignment assignment_;

  CorralSearch search_;
  Patterns patterns_;
  Squares fence_;
  Squares visited_;
  /// The hashes of fences that were searched in vain. A clash only costs a proof.
  std::vector<std::uint64_t> unrefuted_;
};

}  // namespace levelsmith::sokoban_solver
