#pragma once

#include <memory>

#include "engine/game/catalog.hpp"
#include "formats/file_format.hpp"
#include "games/puzzlescript/game/script_game.hpp"

namespace levelsmith::puzzlescript {

/// Whether the text ahead is a game, or an exported page.
bool opens_script(Input& input);

/// Takes all of that text, adds its game to the catalog, and gives its levels; or else the mistake in it.
EntrySource read_script(Input& input, Catalog& catalog);

/// Writes the game with other levels, and saves a level into its file.
std::unique_ptr<FileFormat> make_format(const ScriptGame& game);

}  // namespace levelsmith::puzzlescript
