#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "engine/core/embedded.hpp"
#include "output/packs/pack.hpp"

namespace levelsmith {

/// One HTML file that plays the pack offline. `player` holds the files of tools/web/player.
std::string pack_web_page(const Pack& pack, std::span<const EmbeddedFile> player);

/// The `Board` of tools/web/player/types.js.
nlohmann::ordered_json player_board(const Game& game, const Board& board);

}  // namespace levelsmith
