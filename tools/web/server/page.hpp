#pragma once

#include <string>

#include "engine/game/game.hpp"

namespace levelsmith::web {

/// The whole workbench in one document, with the player's modules and its own.
std::string workbench_page(Games games);

}  // namespace levelsmith::web
