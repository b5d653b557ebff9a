#pragma once

#include <string_view>
#include <vector>

#include "engine/core/board.hpp"
#include "engine/game/flaw.hpp"

// Checks that the games' inspectors share.
namespace levelsmith {

/// Adds a flaw unless the board's sides are from 1 to `max_side`.
bool check_sides(Size size, int max_side, Flaws& flaws);

void check_contest_sides(Size size, int max_side, Flaws& flaws);

/// Adds a flaw for each such tile after the first; `noun` is what the tile is called.
void check_not_repeated(const Board& board, char tile, std::string_view noun, Harm harm,
                        std::string_view code, Flaws& flaws);

/// Marks, by cell index, what steps over `passable` tiles lead to from a cell.
void flood(const Board& board, Cell from, std::string_view passable, std::vector<bool>& reached);

}  // namespace levelsmith
