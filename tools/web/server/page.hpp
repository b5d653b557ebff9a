#pragma once

#include <string>

#include "games/registry.hpp"

namespace levelsmith::web {

/// The whole workbench in one document, with the player's modules and its own.
std::string workbench_page(Games games = all_games());

}  // namespace levelsmith::web
