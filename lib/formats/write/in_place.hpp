#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/game/level.hpp"

namespace levelsmith {

/// The text of a file with the cells, par and solution of its level `before` changed to those of `after`, and
/// every other byte kept. Empty if the level is not there, or its format cannot be changed in that way.
std::optional<std::string> with_level_changed(std::string_view text, const std::string& file, Games games,
                                              const Level& before, const Level& after);

}  // namespace levelsmith
