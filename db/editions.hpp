#pragma once

#include <cstdint>
#include <optional>

#include "db/connection.hpp"

// The sources of games that came from files. Everything here runs inside the caller's transaction.
namespace levelsmith::db {

/// The key of its row in `games`; empty for a built-in game.
std::optional<std::int64_t> edition_of(Connection& connection, const Game& game);
/// The same, once it is stored as the latest of its name.
std::optional<std::int64_t> store_edition(Connection& connection, const Game& game);
const Game& load_edition(Connection& connection, std::int64_t edition);
/// Adds the latest edition of each game that the catalog lacks.
void load_games(Connection& connection);

}  // namespace levelsmith::db
