#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "db/curation/supply.hpp"

// The levels of one world: its lessons, and then a climb that needs nothing untaught and varies its ideas.
// What the database lacks for that is generated.
namespace levelsmith::db {

/// What stands around the levels that are wanted.
struct WorldSetting {
  std::vector<RatedLevel> earlier;
  /// The ids that are not to be had.
  std::set<std::string> used;
  /// The world's later levels that are already settled, such as pins.
  std::vector<RatedLevel> fixed;
  /// The places at the start that lessons may take.
  std::size_t most_lessons = SIZE_MAX;
  /// Whether the levels are to go on from the difficulty of the last earlier one.
  bool goes_on = false;
};

/// Up to the choice's count.
std::vector<RatedLevel> supply_world(Store& store, const Choice& choice, const WorldSetting& setting,
                                     const Supplier& supplier);

/// Sees that `levels[index]` has a replacement that does its work: the same lesson, or else a level that
/// needs nothing new, lies between its neighbours and makes no long run with them.
void supply_replacement(Store& store, const Choice& choice, std::span<const RatedLevel> levels,
                        std::size_t index, const std::set<std::string>& used, const Supplier& supplier);

}  // namespace levelsmith::db
