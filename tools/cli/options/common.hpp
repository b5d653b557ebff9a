#pragma once

#include <string>
#include <vector>

#include "cli/arguments/usage.hpp"
#include "options/filter.hpp"

namespace levelsmith::cli {

/// `--game`; `game` stays as it is unless the option is given.
Option& add_game_option(Usage& usage, Catalog& catalog, const Game*& game,
                        std::string help = "The rules to use, instead of telling them from the content");

/// `--db`; sets `file` to the default, levels.db.
Option& add_db_option(Usage& usage, std::string& file, std::string help = "The database");

/// `--format`; sets `format` to the first name. `Usage::option` with `choice` gives an enum instead.
Option& add_format_option(Usage& usage, std::string& format, std::vector<std::string> names);

}  // namespace levelsmith::cli
