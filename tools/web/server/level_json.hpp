#pragma once

#include <nlohmann/json.hpp>

#include "engine/game/catalog.hpp"
#include "formats/write/records.hpp"

// The `Level`, `Picture` and `Card` of tools/web/workbench/types.js.
namespace levelsmith::web {

/// A maze may be larger, but is then no longer drawn by hand.
inline constexpr int most_drawn_side = 64;

/// Whether a cell holds an item of each of several layers.
inline bool has_layers(const Declaration& about) {
  return !about.items.empty() && about.items.front().layer;
}

/// Throws `InputError` for a board that is too large to draw.
Json level_json(const Level& level);
/// The board is made of the game's tiles and lies within its sides, but may have any other flaw. The solution
/// need not fit it.
Level drafted_level_from(const Json& json, const Catalog& catalog);
/// The same, without a solution that the board cannot take.
Level level_from(const Json& json, const Catalog& catalog);
/// The same, but a board that cannot be played is an `InputError`.
Level playable_level_from(const Json& json, const Catalog& catalog);

Json moves_json(const Moves& moves);
Json picture_json(const Game& game, const Board& board);
/// For drawing on: in a game with layers, it shows each item where it was put.
Json drawn_picture_json(const Game& game, const Board& board);
/// A level with its rating and its picture.
Json card_json(const RatedLevel& rated);

}  // namespace levelsmith::web
