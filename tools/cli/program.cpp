#include "cli/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <new>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "cli/arguments/parser.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/output.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/input_guard.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::cli {
namespace {

const CommandEntry& find_command(const std::string& name) {
  std::vector<std::string> names;
  for (const CommandEntry& entry : all_commands()) {
    if (entry.name == name) return entry;
    names.emplace_back(entry.name);
  }
  const std::string hint = suggestion(name, names);
  throw InputError(
      fmt::format("unknown command '{}'{}", name, hint.empty() ? "; `levelsmith --help` lists them" : hint));
}

ExitCode run_command(const CommandEntry& entry, std::span<const std::string> arguments, Catalog& catalog) {
  auto [command, usage] = DescribedCommand(entry, catalog);
  if (!parse_arguments(arguments, usage)) {
    print(command_help(entry, usage));
    flush_output();
    return ExitCode::done;
  }
  const InputGuard guard;
  declare_files(usage);
  std::optional<ExitCode> code;
  try {
    code = command->run(usage);
    flush_output();
  } catch (const OutputClosed&) {
    if (!code && command->exit_code_on_closed_pipe() != ExitCode::done)
      note(fmt::format("levelsmith: the output was closed, so {} stopped short", entry.name));
  }
  return code.value_or(command->exit_code_on_closed_pipe());
}

ExitCode dispatch(std::span<const std::string> arguments, Catalog& catalog) {
  if (arguments.empty()) {
    note(program_help(all_commands()));
    return ExitCode::bad_input;
  }
  const std::string& first = arguments.front();
  if (first == "--version") {
    print_line("levelsmith " LEVELSMITH_VERSION);
  } else if (first != "help" && first != "--help" && first != "-h") {
    return run_command(find_command(first), arguments.subspan(1), catalog);
  } else if (arguments.size() > 1) {
    return run_command(find_command(arguments[1]), std::vector<std::string>{"--help"}, catalog);
  } else {
    print(program_help(all_commands()));
  }
  flush_output();
  return ExitCode::done;
}

ExitCode report_failure(std::string_view message, ExitCode code) {
  note(fmt::format("levelsmith: {}", terminal_safe(message)));
  return code;
}

}  // namespace

ExitCode run_arguments(std::span<const std::string> arguments, Catalog& catalog) {
  try {
    return dispatch(arguments, catalog);
  } catch (const OutputClosed&) {
    return ExitCode::done;
  } catch (const InputError& error) {
    return report_failure(error.what(), ExitCode::bad_input);
  } catch (const std::bad_alloc&) {
    return report_failure("out of memory; try a lower --max-memory", ExitCode::storage_failure);
  } catch (const std::exception& error) {
    return report_failure(error.what(), ExitCode::storage_failure);
  }
}

int run_program(int argc, char** argv) {
  // As failed writes, a closed pipe and a file size limit unwind the stack, which commits and cleans up.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  clean_up_on_signals();
  Catalog catalog = starting_catalog();
  const ExitCode code = run_arguments(std::vector<std::string>(argv + 1, argv + argc), catalog);
  const bool interrupted = was_interrupted() && code != ExitCode::storage_failure;
  return static_cast<int>(interrupted ? ExitCode::interrupted : code);
}

}  // namespace levelsmith::cli
