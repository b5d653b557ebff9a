#pragma once

#include <string>

#include "db/store.hpp"
#include "engine/design/generate/generator.hpp"

// A run as the database keeps it.
namespace levelsmith::db {

/// Equal for plans that make the same levels, however their options were typed.
std::string recipe_text(const generation::Plan& plan);

/// Fills in what the defaults were when the run began, so that it can go on after they have changed.
void take_defaults_of(const Run& run, generation::Recipe& recipe);

Checkpoint checkpoint_of(const generation::Progress& progress, bool finished);
generation::Progress progress_of(const Checkpoint& checkpoint);

}  // namespace levelsmith::db
