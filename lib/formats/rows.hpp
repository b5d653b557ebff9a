#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/draft.hpp"

// From typed rows to cells. Those that take an entry add their findings to it.
namespace levelsmith {

/// Adds a flaw unless there are rows, and no more or longer ones than any board has.
bool check_row_limits(const Draft& draft, Entry& entry);

/// Notes the rows and their places. False unless they make a rectangle, of the size that was announced.
bool place_rows(const Draft& draft, Entry& entry);

/// One byte a character, in the alphabets' letter case.
BoardText folded_cells(const std::vector<std::string>& rows);

/// False when a cell is no tile of the entry's game.
bool check_tiles(std::string_view cells, Entry& entry);

/// "'q'", "a space".
std::string describe_character(std::string_view bytes);

}  // namespace levelsmith
