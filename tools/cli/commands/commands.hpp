#pragma once

#include <memory>
#include <span>

#include "cli/arguments/command.hpp"

namespace levelsmith::cli {

/// The games that the program starts with.
Catalog starting_catalog();

/// In the order of the help.
std::span<const CommandEntry> all_commands();

// Each is defined in the file of its command's name.
std::unique_ptr<Command> make_generate_command(Catalog& catalog);
std::unique_ptr<Command> make_query_command(Catalog& catalog);
std::unique_ptr<Command> make_mark_command(Catalog& catalog);
std::unique_ptr<Command> make_pack_command(Catalog& catalog);
std::unique_ptr<Command> make_edit_command(Catalog& catalog);
std::unique_ptr<Command> make_solve_command(Catalog& catalog);
std::unique_ptr<Command> make_rate_command(Catalog& catalog);
std::unique_ptr<Command> make_validate_command(Catalog& catalog);
std::unique_ptr<Command> make_show_command(Catalog& catalog);
std::unique_ptr<Command> make_explain_command(Catalog& catalog);
std::unique_ptr<Command> make_mechanics_command(Catalog& catalog);
std::unique_ptr<Command> make_play_command(Catalog& catalog);
std::unique_ptr<Command> make_polish_command(Catalog& catalog);
std::unique_ptr<Command> make_tweak_command(Catalog& catalog);
std::unique_ptr<Command> make_convert_command(Catalog& catalog);
std::unique_ptr<Command> make_import_command(Catalog& catalog);
std::unique_ptr<Command> make_stats_command(Catalog& catalog);
std::unique_ptr<Command> make_merge_command(Catalog& catalog);
std::unique_ptr<Command> make_recheck_command(Catalog& catalog);
std::unique_ptr<Command> make_rerate_command(Catalog& catalog);
std::unique_ptr<Command> make_calibrate_command(Catalog& catalog);
std::unique_ptr<Command> make_bench_command(Catalog& catalog);

}  // namespace levelsmith::cli
