#pragma once

#include <string>
#include <string_view>

#include "engine/game/board_spec.hpp"

namespace levelsmith {

/// Reads a level file of one board, with `?` for each free cell. Throws `InputError`. `game` may be null.
BoardTemplate read_template(std::string_view text, const std::string& file, const Game* game);

}  // namespace levelsmith
