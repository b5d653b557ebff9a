// Writes the man page and the shell completions into the working directory.
#include <fstream>
#include <string>

#include "cli/commands/commands.hpp"
#include "cli/manual/manual.hpp"

int main() {
  namespace cli = levelsmith::cli;
  const auto write = [](const char* name, const std::string& text) {
    return static_cast<bool>(std::ofstream(name) << text << std::flush);
  };
  const auto commands = cli::all_commands();
  const bool written = write("levelsmith.1", cli::man_page(commands, LEVELSMITH_VERSION)) &&
                       write("levelsmith.bash", cli::bash_completion(commands)) &&
                       write("_levelsmith", cli::zsh_completion(commands)) &&
                       write("levelsmith.fish", cli::fish_completion(commands));
  return written ? 0 : 1;
}
