#pragma once

#include <string>
#include <vector>

#include "cli/arguments/usage.hpp"
#include "db/curation/recipe_build.hpp"

namespace levelsmith::cli {

/// Reads the `[[world]]` sections of a recipe. What stands above them is each world's default, or else, like
/// `title` or `out`, an option of the command, which is set in `usage`. Throws `InputError`.
std::vector<db::World> read_recipe_file(const std::string& file, Usage& usage);

}  // namespace levelsmith::cli
