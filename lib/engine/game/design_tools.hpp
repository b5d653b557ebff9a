#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/game/designer.hpp"

// What the games' designers have in common.
namespace levelsmith {

/// Corners of the solid shapes, with extra for lone cells and for those that touch only at a point.
int count_ragged_edges(const Board& board, std::string_view solid_tiles);

/// The groups of touching cells that hold any of the tiles.
std::vector<std::vector<Cell>> regions_of(const Board& board, std::string_view tiles);

const Glyph* find_glyph(std::span<const Glyph> palette, char character);

/// Fills a count's open ends from `usual`, within `possible`. Throws `InputError`, naming the option, if
/// nothing is left.
void close_range(Range<int>& range, std::string_view option, Range<int> usual, Range<int> possible);

/// Throws `InputError` unless the sides are within the limit and there is room for that many cells.
void require_room(const BoardSpec& spec, int longest_side, int cells);

}  // namespace levelsmith
