#pragma once

#include <optional>

#include "engine/graph/state_table.hpp"
#include "games/sokoban/solver/layout.hpp"

namespace levelsmith::sokoban_solver {

/// Tries to prove that a few boxes, which shut the player out of some floor, lose whatever else is on the
/// board.
///
/// The squares near them, and the pieces of floor beyond, make a graph of at most 64 nodes. A box that leaves
/// those squares or stops being in the player's way is taken off the board, which can only help.
class CorralSearch {
 public:
  /// Where not every target has to be filled, no proof rests on an empty one.
  CorralSearch(const Maze& maze, bool fills_targets);

  /// Empty if nothing was proved within a few hundred states. Otherwise a target that is empty in `whole` and
  /// can never be filled, or zero if the boxes themselves can never all stand on targets.
  std::optional<Square> refute(std::span<const Square> boxes, Square player, const Layout& whole);

  /// Over all searches.
  [[nodiscard]] std::uint64_t states() const { return states_; }

 private:
  using Nodes = std::uint64_t;
  static constexpr std::size_t most_squares = 54;
  static constexpr std::uint8_t no_node = 0xff;

  struct State {
    Nodes boxes = 0;
    Nodes reach = 0;
  };

  /// One way to move the box on a node. `to` is empty if the box leaves the squares.
  struct Step {
    Nodes stand = 0;
    Nodes needs_free = 0;
    Nodes to = 0;
    Nodes after = 0;
  };

  struct Node {
    Nodes neighbours = 0;
    std::array<Step, 4> steps;
    int step_count = 0;
  };

  void number_nodes(std::span<const Square> boxes);
  void link_nodes();
  [[nodiscard]] Nodes node_at(int square) const { return Nodes{1} << numbers_[square]; }
  [[nodiscard]] Nodes spread(Nodes from, Nodes within) const;
  [[nodiscard]] Nodes frozen(Nodes boxes) const;
  void offer(Nodes boxes, Nodes player, int boxes_before);

  const Maze& maze_;
  bool fills_targets_;
  /// By square.
  std::vector<std::uint8_t> numbers_;
  Squares squares_;
  int square_count_ = 0;
  std::array<Node, word_bits> nodes_;
  Nodes all_ = 0;
  Nodes targets_ = 0;

  StateTable<2> seen_;
  /// Those that have just lost a box go first, as they are nearer to an opening.
  std::vector<State> promising_;
  std::vector<State> waiting_;
  Nodes touched_ = 0;
  bool can_finish_ = false;
  std::uint64_t states_ = 0;
};

}  // namespace levelsmith::sokoban_solver
