#pragma once

#include <string>

namespace levelsmith::web {

/// The whole workbench in one document, with the player's modules and its own.
std::string workbench_page();

}  // namespace levelsmith::web
