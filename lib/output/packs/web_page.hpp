#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "engine/core/embedded.hpp"
#include "output/packs/pack.hpp"
#include "output/packs/web_scene.hpp"

namespace levelsmith {

/// The files of tools/web/player, for a program that links them.
std::span<const EmbeddedFile> player_files();

/// One HTML file that plays the pack offline. `player` holds the files of tools/web/player.
std::string pack_web_page(const Pack& pack, std::span<const EmbeddedFile> player);

using PageFields = std::map<std::string_view, std::string>;

std::string_view file_named(std::span<const EmbeddedFile> files, std::string_view name);
/// Holds the sources of the modules among these files.
std::string import_map(std::span<const EmbeddedFile> player, std::span<const EmbeddedFile> workbench = {});
/// The module that exports a game, games/FOLDER/NAME.js, if it has one.
std::optional<std::filesystem::path> module_of(const Game& game, std::span<const EmbeddedFile> player);
/// With each `{{field}}` replaced.
std::string filled_page(std::string_view html, const PageFields& fields);

/// A board as the player plays it: by the game's own module if there is one, and else by its state graph.
Json playable_scene(const Game& game, const Board& board, SceneWriter& scenes,
                    std::span<const EmbeddedFile> player);

}  // namespace levelsmith
