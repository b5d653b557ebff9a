#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine/game/entry.hpp"

namespace levelsmith {

/// Whether the entry's board holds all that was typed, even if it cannot be played yet.
bool is_whole(const Entry& entry);

/// The text of a file with `level` in place of its level `index`, counted from 0; or after the last, if there
/// is no such level. Only the rows and the keys that differ are touched. The result is read back, and unless
/// every other level is as it was, `InputError` is thrown. `game` overrides what the text says, unless null.
std::string with_level(std::string_view text, std::size_t index, const Level& level, Games games,
                       const Game* game);

}  // namespace levelsmith
