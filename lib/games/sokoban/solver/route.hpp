#pragma once

#include <optional>

#include "engine/core/move.hpp"
#include "games/sokoban/solver/layout.hpp"

namespace levelsmith::sokoban_solver {

/// One box taken any distance, with the side of it on which that leaves the player. Also called a macro move.
struct Haul {
  Square from = 0;
  Square to = 0;
  std::uint8_t side = 0;
};

/// Squares that take a box off the board, which makes a level easier.
struct Sinks {
  bool exist = false;
  /// Whether each takes one box only.
  bool fill_up = false;
  Maze::Set squares;
};

/// Hauls from a maze's sources.
struct Route {
  Square first_player = 0;
  std::vector<Haul> hauls;
};

/// The positions that lead up to the end: the boxes of the first, and the moves from there. A move from
/// square zero brings in any box.
struct PackingOrder {
  Squares first;
  Shifts steps;
};

/// Joins two hauls of a box into one wherever the rest of the route allows it.
void straighten(Route& route, const Maze& maze, const Sinks& sinks);

/// The route the other way round, with each box that sank coming in from anywhere.
PackingOrder packing_order_of(const Route& route, const Maze& maze, const Sinks& sinks);

/// The pushes in the order of play, which for a route of pulls is backward.
Shifts pushes_of(const Route& route, const Maze& maze);

/// The pushes, each after a shortest walk to it, up to the first that wins.
Moves moves_of(const Shifts& pushes, const Room& room, const Maze& maze);

/// The pushes among some moves from the start, none of which may be refused.
Shifts pushes_in(const Moves& moves, const Maze& maze);

}  // namespace levelsmith::sokoban_solver
