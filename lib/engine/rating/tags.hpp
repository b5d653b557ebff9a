#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/game.hpp"

namespace levelsmith {

// A tag is something that can be proved of a level: one of the game's mechanics, or one of three that any
// game can have. docs/rules.md defines each.

struct LevelAnalysis;

/// Every tag that a level of these games can have, sorted.
std::vector<std::string> tags_of(Games games);

/// The tags that the level's graph proves, sorted; or only `wanted`, if that is given.
std::vector<std::string> prove_tags(const Game& game, const Board& board, LevelAnalysis& level,
                                    std::string_view wanted = {});

}  // namespace levelsmith
