#pragma once

#include <string>
#include <string_view>

#include "engine/game/catalog.hpp"
#include "engine/game/level.hpp"

// Games that come from files. A game's name stands for its rules, and files of one name, which may differ in
// their looks, legends and levels, are its editions. A piece of work uses the first that its catalog was
// given.
namespace levelsmith {

/// Adds the game of that text to the catalog. Throws `InputError`, with the file and line.
const Game& game_from_source(std::string_view source, const std::string& file, Catalog& catalog);
const Game& game_from_file(const std::string& file, Catalog& catalog);

/// For a column of a table: its name, or the start of its title where the name is a hash.
std::string game_caption(const Game& game, int width);

/// The same puzzle in another edition of its game; or the level as it is, if that has no such board.
Level in_edition(Level level, const Game& edition);
/// The same, for the catalog's own edition.
Level in_own_edition(Level level, const Catalog& catalog);

/// The same pieces under another game's rules. Throws `InputError` with the reason if that makes no level.
Level under_rules(Level level, const Game& game);

}  // namespace levelsmith
