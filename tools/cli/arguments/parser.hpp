#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments/command.hpp"
#include "cli/arguments/config_file.hpp"

namespace levelsmith::cli {

/// Sets the options from a command's arguments, then from its config file. Throws `InputError`.
/// Returns false, having set nothing, when the arguments ask for help.
[[nodiscard]] bool parse_arguments(std::span<const std::string> arguments, Usage& usage);

/// Sets the options that a section of a config file names, unless they are given already.
void apply_section(const std::string& file, const Section& section, Usage& usage);

std::string program_help(std::span<const CommandEntry> commands);
std::string command_help(const CommandEntry& entry, const Usage& usage);

/// "; did you mean X?" for the name that is nearest to a misspelt one, or nothing when none is near.
std::string suggestion(std::string_view misspelt, const std::vector<std::string>& names);

}  // namespace levelsmith::cli
