#pragma once

#include <vector>

#include "engine/game/artist.hpp"

/// The parts of Snakebird's pictures. Those without a place are drawn round the origin, facing right.
namespace levelsmith::snakebird::art {

inline constexpr Colour ink{0x2b2530};

/// The strip round the board, and the deeper one of sea below it.
inline constexpr double margin = 0.3;
inline constexpr double sea_depth = 0.8;

void draw_scenery(Canvas& canvas, const Board& board, Medium medium);

/// A fruit's kind follows from its cell.
void draw_fruit(Canvas& canvas, Cell cell);
void draw_exit(Canvas& canvas, bool open);
/// In grey, a rainbow would pass for a fruit.
void draw_printed_exit(Canvas& canvas);
void draw_portal(Canvas& canvas);
/// The spikes point up from a base, or all round when they have nothing to stand on.
void draw_spikes(Canvas& canvas, bool mounted, Medium medium);
/// With its first cell at the origin.
void draw_block(Canvas& canvas, const Piece& block, Medium medium);

/// A bird on its way from one shape to the next. `to` is null when it leaves.
void draw_bird(Canvas& canvas, const Piece& from, const Piece* to, double progress, Medium medium);
void add_bird_sprites(int id, std::vector<Sprite>& sprites);

std::vector<TextCell> glyphs(const Board& board);

}  // namespace levelsmith::snakebird::art
