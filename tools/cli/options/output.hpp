#pragma once

#include <string>
#include <vector>

#include "cli/arguments/usage.hpp"

namespace levelsmith::cli {

/// Tells the `InputGuard` of every path among the options, and of stdin. The program does so before a command
/// runs; a command that sets more options, as from a recipe, does so again.
void declare_files(const Usage& usage);

/// The file's extension, without its dot. Throws `InputError` unless that is one of `formats`.
std::string format_by_extension(const std::string& file, const std::vector<std::string>& formats);

}  // namespace levelsmith::cli
