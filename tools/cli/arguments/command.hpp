#pragma once

#include "cli/arguments/usage.hpp"
#include "cli/terminal/terminal.hpp"

namespace levelsmith::cli {

/// One subcommand. Its members hold the options' values.
class Command {
 public:
  Command() = default;
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  /// Declares the options and examples. The help, the man page and the completions all come from this.
  virtual void describe(Usage& usage) = 0;

  /// May throw `InputError` or `StorageError`, which end the program with their message and exit code.
  virtual ExitCode run(Usage& usage) = 0;

  /// How to end when the reader of stdout goes away early. A command that judges or stores must not pass.
  [[nodiscard]] virtual ExitCode exit_code_on_closed_pipe() const { return ExitCode::done; }
};

}  // namespace levelsmith::cli
