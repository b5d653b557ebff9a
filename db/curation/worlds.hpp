#pragma once

#include <set>

#include "db/curation/supply.hpp"
#include "output/arranging/arrangement.hpp"

// Levels for the worlds of a recipe. What the database lacks is generated.
namespace levelsmith::db {

/// Gives a level to each place that `follow_recipe` left empty, or else takes the place out as lacking.
void fill_worlds(Store& store, Arrangement& pack, const Supplier& supplier);
/// Sees that the levels at these indexes can be swapped.
void supply_swaps(Store& store, const Arrangement& pack, const std::set<std::size_t>& indexes,
                  const Supplier& supplier);
/// Takes out the places with an empty id, for the next build to make up for.
void note_lacking_levels(Arrangement& pack);

}  // namespace levelsmith::db
