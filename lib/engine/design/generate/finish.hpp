#pragma once

#include "engine/design/generate/unit_context.hpp"

namespace levelsmith::generation {

/// Smooths the terrain of a board that is on target, a cell at a time, wherever that makes it no less fit.
void smooth_terrain(const UnitContext& context, Candidate& candidate);

/// Polishes a board that is on target. False if it no longer is.
bool polish_candidate(const UnitContext& context, Candidate& candidate);

}  // namespace levelsmith::generation
