#pragma once

#include <span>
#include <string>

#include "engine/core/embedded.hpp"
#include "output/packs/pack.hpp"
#include "output/packs/web_scene.hpp"

namespace levelsmith {

/// One HTML file that plays the pack offline. `player` holds the files of tools/web/player.
std::string pack_web_page(const Pack& pack, std::span<const EmbeddedFile> player);

/// A board as the player plays it: by the game's own module if there is one, and else by its state graph.
Json playable_scene(const Game& game, const Board& board, SceneWriter& scenes,
                    std::span<const EmbeddedFile> player);

}  // namespace levelsmith
