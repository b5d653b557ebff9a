#pragma once

#include <string>
#include <vector>

#include "cli/arguments/usage.hpp"
#include "engine/game/game.hpp"
#include "engine/rating/band.hpp"

namespace levelsmith::cli {

Value<const Game*> game_value();
Value<Band> band_value();
Value<std::string> tag_value();

/// `--game`; `game` stays as it is unless the option is given.
Option& add_game_option(Usage& usage, const Game*& game,
                        std::string help = "The rules to use, instead of telling them from the content");

/// `--db`; sets `file` to the default, levels.db.
Option& add_db_option(Usage& usage, std::string& file, std::string help = "The database");

/// `--format`; sets `format` to the first name. `Usage::option` with `choice` gives an enum instead.
Option& add_format_option(Usage& usage, std::string& format, std::vector<std::string> names);

}  // namespace levelsmith::cli
