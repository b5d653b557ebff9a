#pragma once

#include <string>
#include <vector>

#include "cli/arguments/usage.hpp"

namespace levelsmith::cli {

/// Tells the `InputGuard` of every path among the options, and of stdin. The program does so before a command
/// runs; a command that sets more options, as from a recipe, does so again.
void declare_files(const Usage& usage);

/// Throws `InputError` if the output is, under any name, a file that the command reads: one that a path other
/// than `--out` names, the database or its log, stdin, or a file of levels in a folder that was given.
void refuse_to_overwrite_input(const Usage& usage, const std::string& output);

/// The file's extension, without its dot. Throws `InputError` unless that is one of `formats`.
std::string format_by_extension(const std::string& file, const std::vector<std::string>& formats);

}  // namespace levelsmith::cli
