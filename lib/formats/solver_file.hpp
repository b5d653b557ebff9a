#pragma once

#include <optional>
#include <string_view>

#include "formats/draft.hpp"

// The files of apocalyptech/snakebirdsolver.
namespace levelsmith {

bool is_solver_directive(std::string_view text);

/// Passes over the drawing that a `Decoration` directive announces.
void skip_solver_decoration(std::string_view directive, LineReader& lines);

/// After a `Level:` line: whether the board is in snakebirdsolver's tiles, or the line is a mere title.
bool solver_board_follows(LineReader& lines);

/// Blank lines are rows of air, except at the end.
void gather_solver_rows(const Line& level_line, LineReader& lines, Draft& draft);

/// In our own tiles, with the margins added. Empty after a fatal finding, which goes to the entry.
std::optional<BoardText> translate_solver_rows(const Draft& draft, Entry& entry);

}  // namespace levelsmith
