#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "cli/arguments/command.hpp"

namespace levelsmith::cli {

struct CommandEntry {
  std::string_view name;
  std::string_view summary;
  /// Only the command that is asked for gets made, which keeps start-up quick.
  std::unique_ptr<Command> (*make)();
};

/// A command with its options declared.
struct DescribedCommand {
  explicit DescribedCommand(const CommandEntry& entry) : command(entry.make()) { command->describe(usage); }

  std::unique_ptr<Command> command;
  Usage usage;
};

inline constexpr std::string_view program_summary =
    "Generate, solve, rate and validate Laser Maze and Snakebird levels";

inline constexpr std::string_view conventions_text =
    "A PATH is a file, a folder or - for stdin. A RANGE is A..B, A.., ..B or A, ends included. A TIME is "
    "30s, 5m "
    "or 2h. BYTES is 512M or 2G.";

inline constexpr std::string_view exit_status_text =
    "0 done; 1 a level failed or went over budget, or too few were found; 2 bad usage or unreadable input; 3 "
    "a "
    "database or I/O failure; 130 interrupted.";

/// "[OPTIONS] [PATH...]"
std::string synopsis(const Usage& usage);
/// "--count N", "PATH..."
std::string option_label(const Option& option);

std::string program_help(std::span<const CommandEntry> commands);
std::string command_help(const CommandEntry& entry, const Usage& usage);

}  // namespace levelsmith::cli
