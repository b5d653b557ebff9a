#pragma once

#include <memory>

#include "engine/graph/expander.hpp"
#include "games/puzzlescript/fast/machine.hpp"

namespace levelsmith::puzzlescript {

/// Its moves are `control_keys`, less the last in a game without it. Several threads may share it. It adds to
/// `sightings` unless that is null.
std::unique_ptr<AnyExpander> make_expander(const std::shared_ptr<const Program>& program,
                                           Sightings* sightings = nullptr);

}  // namespace levelsmith::puzzlescript
