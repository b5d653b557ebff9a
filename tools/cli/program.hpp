#pragma once

#include <span>
#include <string>

#include "cli/terminal/terminal.hpp"
#include "engine/game/catalog.hpp"

namespace levelsmith::cli {

/// Runs one command, and reports what goes wrong.
ExitCode run_arguments(std::span<const std::string> arguments, Catalog& catalog);

/// The whole of `main`.
int run_program(int argc, char** argv);

}  // namespace levelsmith::cli
