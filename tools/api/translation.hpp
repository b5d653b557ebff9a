#pragma once

#include <levelsmith/levelsmith.hpp>

#include "db/query.hpp"
#include "engine/design/generate/recipe.hpp"
#include "engine/design/validate/validation.hpp"
#include "engine/game/catalog.hpp"
#include "engine/rating/rating.hpp"
#include "formats/trace.hpp"

// Between the installed types, which must stay as they are, and the inner ones, which may change.
namespace levelsmith::translation {

api::Level outward(const Level& level);
api::Answer outward(const Level& level, const Answer& answer);
api::Rating outward(const Level& level, const Rating& rating);
api::RatedLevel outward(const RatedLevel& rated);
api::Step outward(const Game& game, const TracedMove& traced);
api::Validation outward(const Entry& entry, const Validation& validation, const Checks& checks);

/// Levels go out as text and name their games, so all calls share one.
Catalog& catalog();

/// Null for an empty name. This and the rest throw `InputError` for what the command line would refuse.
const Game* game_named(std::string_view name);
Budget inward(const api::Limits& limits);
generation::Recipe inward(const api::Recipe& recipe);
db::Query inward(const api::Query& query);

}  // namespace levelsmith::translation
