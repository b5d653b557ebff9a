#pragma once

#include "generate/workshop.hpp"

namespace levelsmith::generation {

/// Smooths the terrain of a board that is on target, a cell at a time, wherever that makes it no less fit.
void groom(const Workshop& shop, Specimen& specimen);

/// Polishes a board that is on target. False if it no longer is.
bool tighten(const Workshop& shop, Specimen& specimen);

}  // namespace levelsmith::generation
