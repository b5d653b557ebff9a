#pragma once

#include <string>
#include <vector>

#include "cli/arguments/usage.hpp"
#include "options/filter.hpp"

namespace levelsmith::cli {

/// Lets `--game` and the tags name what only the database knows.
void add_stored_games(Usage& usage, Catalog& catalog, const std::string& database);

/// `--db`; sets `file` to the default, levels.db.
Option& add_db_option(Usage& usage, std::string& file, std::string help = "The database");

/// `--format`; sets `format` to the first name. `Usage::option` with `choice` gives an enum instead.
Option& add_format_option(Usage& usage, std::string& format, std::vector<std::string> names);

}  // namespace levelsmith::cli
