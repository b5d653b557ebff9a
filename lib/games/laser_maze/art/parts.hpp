#pragma once

#include "engine/game/artist.hpp"

/// The parts of Laser Maze's pictures. Those without a place are drawn round the origin, facing right.
namespace levelsmith::laser_maze::art {

/// The width of the frame round the board.
inline constexpr double frame_width = 0.3;

void draw_hall(Canvas& canvas, const Board& board, Medium medium);
void draw_turret(Canvas& canvas, Medium medium);
void draw_robot(Canvas& canvas, Medium medium);
void draw_beams(Canvas& canvas, const Path& beams, double strength);
/// Where a beam ends.
void draw_spark(Canvas& canvas, double strength);

}  // namespace levelsmith::laser_maze::art
