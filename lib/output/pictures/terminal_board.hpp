#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/core/board.hpp"
#include "engine/game/game.hpp"

namespace levelsmith {

/// Without their newlines. They may hold colour codes, each undone by the end of its line.
using Lines = std::vector<std::string>;

struct TerminalStyle {
  /// Two columns to a cell, in 256 colours; otherwise the characters of a level file.
  bool coloured = false;
  /// Plain rows get a space between cells, which leaves room for highlights. Implied by any highlight.
  bool spaced = false;
  /// Cells to point out: in colour by their background, and otherwise by brackets.
  std::vector<Cell> highlighted;
  /// Adds what helps a player with the next move, such as where lasers will fire.
  bool in_play = false;
  /// The top left cell and the size of the part to show; all of the board by default.
  std::optional<std::pair<Cell, Size>> window;
};

/// One line for each row.
Lines board_lines(const Game& game, const Board& board, const TerminalStyle& style);

/// Sets blocks of lines, such as boards with captions, beside one another. Those that do not fit in `columns`
/// go on below, after a blank line.
Lines side_by_side(std::span<const Lines> blocks, int columns);

/// Whether `side_by_side` would find room for one more block in the same row.
bool fits_beside(std::span<const Lines> row, const Lines& block, int columns);

/// The columns that a line fills, leaving out its colour codes.
int visible_width(std::string_view line);

}  // namespace levelsmith
