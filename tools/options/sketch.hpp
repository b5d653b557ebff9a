#pragma once

#include <string>

#include "engine/design/generate/board_template.hpp"

namespace levelsmith::cli {

/// The file of `--template`. Throws `InputError`. `game` may be null.
generation::BoardTemplate load_template(const std::string& file, const Game* game);

}  // namespace levelsmith::cli
