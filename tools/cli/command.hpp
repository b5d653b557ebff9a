#pragma once

#include <cstdint>

#include "cli/usage.hpp"

namespace levelsmith::cli {

enum class ExitCode : std::uint8_t {
  done = 0,
  /// A level failed or went over budget, or fewer levels were found than asked for.
  failed = 1,
  bad_input = 2,
  storage_failure = 3,
  interrupted = 130,
};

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
