#pragma once

#include <memory>
#include <span>

#include "cli/arguments/command.hpp"

namespace levelsmith::cli {

/// In the order of the help.
std::span<const CommandEntry> all_commands();

// Each is defined in the file of its command's name.
std::unique_ptr<Command> make_generate_command();
std::unique_ptr<Command> make_query_command();
std::unique_ptr<Command> make_mark_command();
std::unique_ptr<Command> make_pack_command();
std::unique_ptr<Command> make_edit_command();
std::unique_ptr<Command> make_solve_command();
std::unique_ptr<Command> make_rate_command();
std::unique_ptr<Command> make_validate_command();
std::unique_ptr<Command> make_show_command();
std::unique_ptr<Command> make_explain_command();
std::unique_ptr<Command> make_play_command();
std::unique_ptr<Command> make_polish_command();
std::unique_ptr<Command> make_tweak_command();
std::unique_ptr<Command> make_convert_command();
std::unique_ptr<Command> make_import_command();
std::unique_ptr<Command> make_stats_command();
std::unique_ptr<Command> make_merge_command();
std::unique_ptr<Command> make_rerate_command();
std::unique_ptr<Command> make_calibrate_command();
std::unique_ptr<Command> make_bench_command();

}  // namespace levelsmith::cli
