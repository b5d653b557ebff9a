#pragma once

#include <span>
#include <string>

#include "cli/arguments/command.hpp"

// The installed man page and shell completions, made at build time from the commands' own definitions.
namespace levelsmith::cli {

std::string man_page(std::span<const CommandEntry> commands, std::string_view version);
std::string bash_completion(std::span<const CommandEntry> commands);
std::string zsh_completion(std::span<const CommandEntry> commands);
std::string fish_completion(std::span<const CommandEntry> commands);

}  // namespace levelsmith::cli
