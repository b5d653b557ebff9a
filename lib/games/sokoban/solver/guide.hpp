#pragma once

#include <memory>

#include "games/sokoban/solver/route.hpp"

namespace levelsmith::sokoban_solver {

/// What a search wants less of, the weightiest first.
enum Feature : std::uint8_t {
  /// Steps of the packing order that no box will be able to get to in its turn.
  stranded,
  /// What is left to do: steps of the packing order, or boxes off the targets.
  left,
  regions,
  cut_loops,
  /// Pairs of boxes of which one is in the other's only way.
  blocking,
  distance,
  feature_count
};
using Features = std::array<int, feature_count>;

/// Measures a search's progress, for each place that a box of one position can be taken to.
class Guide {
 public:
  virtual ~Guide() = default;

  virtual void study(const Layout& layout) = 0;
  /// Picks the box of that position which is to move.
  virtual void lift(Square from) = 0;
  /// Sets `stranded`, `left` and `distance`, and returns whether the box would be where it belongs.
  virtual bool rate(const Place& place, Features& features) const = 0;
  /// Whether a box of the studied position is where it belongs for now.
  [[nodiscard]] virtual bool is_settled(Square square) const = 0;

  /// Only the search for a packing order has any.
  Sinks sinks;
};

/// Counts the boxes off the targets, and the steps of the best matching.
std::unique_ptr<Guide> guide_to_targets(const Maze& maze);
/// Counts the boxes that are still on the board. A search from the far end under this guide finds a packing
/// order.
std::unique_ptr<Guide> guide_to_sinks(const Maze& maze, bool fills_sinks, Random random);
std::unique_ptr<Guide> guide_by_order(const Maze& maze, const PackingOrder& order);

}  // namespace levelsmith::sokoban_solver
