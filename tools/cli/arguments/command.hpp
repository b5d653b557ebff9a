#pragma once

#include <memory>
#include <string_view>

#include "cli/arguments/usage.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/game/catalog.hpp"

namespace levelsmith::cli {

/// One subcommand. Its members hold the options' values.
class Command {
 public:
  explicit Command(Catalog& games) : catalog(games) {}
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  /// Declares the options and examples. The help, the man page and the completions all come from this.
  virtual void describe(Usage& usage) = 0;

  /// May throw `InputError` or `StorageError`, which end the program with their message and exit code.
  virtual ExitCode run(Usage& usage) = 0;

  /// How to end when the reader of stdout goes away early. A command that judges or stores must not pass.
  [[nodiscard]] virtual ExitCode exit_code_on_closed_pipe() const { return ExitCode::done; }

 protected:
  Catalog& catalog;
};

struct CommandEntry {
  std::string_view name;
  std::string_view summary;
  /// Only the command that is asked for gets made, which keeps start-up quick.
  std::unique_ptr<Command> (*make)(Catalog&);
};

/// A command with its options declared.
struct DescribedCommand {
  DescribedCommand(const CommandEntry& entry, Catalog& catalog) : command(entry.make(catalog)) {
    command->describe(usage);
  }

  std::unique_ptr<Command> command;
  Usage usage;
};

inline constexpr std::string_view program_summary = "Generate, solve, rate and validate grid puzzles";

inline constexpr std::string_view conventions_text =
    "A PATH is a file, a folder or - for stdin. A RANGE is A..B, A.., ..B or A, ends included.\n"
    "A TIME is 30s, 5m or 2h. BYTES is 512M or 2G.";

inline constexpr std::string_view exit_status_text =
    "0 done; 1 a level failed or went over budget, or too few were found;\n"
    "2 bad usage or unreadable input; 3 a database or I/O failure; 130 interrupted.";

}  // namespace levelsmith::cli
