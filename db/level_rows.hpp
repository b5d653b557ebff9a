#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "db/connection.hpp"
#include "engine/rating/rating.hpp"

// Levels to and from the rows of `levels`. Everything here runs inside the caller's transaction.
namespace levelsmith::db {

/// A level's place in the order of storing.
using Seq = std::int64_t;

RatedLevel load_level(Connection& connection, Seq seq);

/// As `Store::find` does.
std::optional<Seq> find_level(Connection& connection, std::string_view id_or_name);
/// The same, but no match is an `InputError` too.
Seq require_level(Connection& connection, std::string_view id_or_name);

/// Whether it was new. A duplicate adds its source, and whatever the stored level lacks: a name, an author, a
/// par, text, notes, and for the very same board the author's solution or a more complete search.
bool store_level(Connection& connection, const RatedLevel& rated, std::optional<RunId> run);

/// The board must be the stored one, not a mirrored or turned copy.
void store_rating(Connection& connection, const RatedLevel& rated);

/// Replaces the board, the author, the par, the intended solution and the required tags.
void store_design(Connection& connection, const RatedLevel& rated);

void store_other_source(Connection& connection, std::string_view id, const Level& level);

/// Tags, or ids, as a JSON array.
std::string encode_tags(const std::vector<std::string>& tags);
std::vector<std::string> decode_tags(std::string_view text);

const Game& stored_game(const Connection& connection, std::string_view name);
Status stored_status(const Connection& connection, std::string_view name);

}  // namespace levelsmith::db
