#pragma once

#include <vector>

#include "games/puzzlescript/design/habits.hpp"

// How a level's walls and floor look, beside those of the game's own.
namespace levelsmith::puzzlescript {

/// The groups of touching cells that hold no wall.
std::vector<std::vector<Cell>> open_regions(const Habits& habits, const Sketch& sketch);

/// By cell, whether it is of an open region that holds a piece.
std::vector<bool> room_of(const Habits& habits, const Sketch& sketch);

/// Whether the room reaches the edge.
bool leaks(const Habits& habits, const Sketch& sketch);

/// Whether an edit leaves the room as enclosed as the game's own, and parts no piece from its neighbours.
bool keeps_to_habits(const Habits& habits, const Sketch& before, const Sketch& after);

/// Takes back the changes that only alter a cell's looks, and makes new floor look like that around it.
void keep_looks(const Habits& habits, const Sketch& before, Sketch& after);

/// The share of the cells that are room, of those inside any border.
double room_share(const Habits& habits, const Sketch& sketch);

/// As `Designer::clutter`: pieces count a little, and terrain by how ragged it is and how much room it lacks.
int clutter_of(const Habits& habits, const Sketch& sketch);

/// Without the rows and columns outside the room that only repeat their neighbours.
Sketch without_spare_lines(const Habits& habits, Sketch sketch);

}  // namespace levelsmith::puzzlescript
