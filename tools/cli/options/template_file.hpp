#pragma once

#include <string>

#include "formats/read/reader.hpp"

namespace levelsmith::cli {

/// The file of `--template`. Throws `InputError`. `game` may be null.
BoardTemplate load_template(const std::string& file, const Game* game);

}  // namespace levelsmith::cli
