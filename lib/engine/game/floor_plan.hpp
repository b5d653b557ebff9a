#pragma once

#include <optional>
#include <vector>

#include "engine/game/board_spec.hpp"

// Symmetry and the amount of floor, for any game that is seen from above. Walls are solid, and so are hazards
// that block. The floor is what the player could walk to, if nothing else were in the way.
namespace levelsmith {

/// A way in which a board can lie on itself.
enum class Fold : std::uint8_t { none, left_right, top_bottom, half_turn };

constexpr Cell image_of(Cell cell, Size size, Fold fold) {
  return {fold == Fold::top_bottom || fold == Fold::half_turn ? size.rows - 1 - cell.row : cell.row,
          fold == Fold::left_right || fold == Fold::half_turn ? size.cols - 1 - cell.col : cell.col};
}

/// Those that give the symmetry.
std::vector<Fold> folds_of(WallSymmetry symmetry);
/// Whether the cells are their own image, within the smallest rectangle around them.
bool is_symmetric(std::vector<Cell> cells, Fold fold);

/// Of any level, wherever on its board the floor lies.
bool has_floor_plan(const Game& game, const Board& board, const FloorPlan& plan);
/// Of a board in the making, whose symmetry is about its middle.
bool keeps_floor_plan(const Game& game, const BoardSpec& spec, const Board& board);
/// Throws `InputError` if no board of the spec can have its floor plan. A level takes `least_floor` cells.
/// With `has_own_size`, the designer will choose the size to suit.
void require_floor_plan(const Game& game, const BoardSpec& spec, int least_floor, int most_floor,
                        bool has_own_size = false);

/// One of the folds that the plan and any locked cells allow.
Fold draw_fold(const Game& game, const BoardSpec& spec, Random& random);
/// Puts up and takes down walls of a drawn board, toward the spec's plan.
void impose_floor_plan(const Game& game, const BoardSpec& spec, Random& random, Board& board);
/// Where an edit made a cell solid or open, does the same to its image, if the board was symmetric before.
/// Takes the edit back if the image is in use.
void repeat_wall_edits(const Game& game, const BoardSpec& spec, const Board& before, Board& board);

}  // namespace levelsmith
