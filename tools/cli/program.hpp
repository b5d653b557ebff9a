#pragma once

namespace levelsmith::cli {

/// The whole of `main`. A program that defines its own `all_games` gets every command for those games.
int run_program(int argc, char** argv);

}  // namespace levelsmith::cli
