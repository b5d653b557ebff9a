#pragma once

#include <string>

#include "generate/sketch.hpp"

namespace levelsmith::cli {

/// The file of `--template`. Throws `InputError`. `game` may be null.
generation::Sketch load_sketch(const std::string& file, const Game* game);

}  // namespace levelsmith::cli
