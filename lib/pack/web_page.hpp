#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "core/embedded.hpp"
#include "pack/pack.hpp"

namespace levelsmith {

/// One HTML file that plays the pack offline. `player` holds the files of tools/player.
std::string pack_web_page(const Pack& pack, std::span<const EmbeddedFile> player);

/// The `Board` of tools/player/types.js.
nlohmann::ordered_json player_board(const Game& game, const Board& board);

}  // namespace levelsmith
