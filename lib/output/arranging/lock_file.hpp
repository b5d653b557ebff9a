#pragma once

#include <string>
#include <string_view>

#include "engine/game/catalog.hpp"
#include "output/arranging/arrangement.hpp"

namespace levelsmith {

/// JSON with a line for each row of a board. It holds no rating and nothing that every edit changes, so that
/// git can merge edits of different places. It holds the source of a game from a file, as the boards are in
/// its legend.
std::string lock_text(const Arrangement& pack);
/// The levels come without ratings, but with any win that is not proved shortest.
/// Empty for no text. Throws `InputError`, which names the file.
Arrangement parse_lock(std::string_view text, const std::string& file, Catalog& catalog);

// What the database shares with a lock file. The readers throw `InputError` or the JSON library's errors.
Json recipe_record(const PackRecipe& recipe);
PackRecipe recipe_from(const Json& record, Catalog& catalog);
/// `edition` is the one that it was written in, or null.
Level level_from_text(std::string_view text, Catalog& catalog, const Game* edition);
/// From the command line that schemas 1 and 3 and lock files of version 1 hold.
Json released_options_record(std::string_view typed);

}  // namespace levelsmith
