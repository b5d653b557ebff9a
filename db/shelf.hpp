#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "db/connection.hpp"
#include "engine/rating/rating.hpp"

// Filters go together in too many ways for an index each, and they are correlated: a walk along the lengths
// passes most of a database before it meets a hard level. So every level stands on a shelf, with those that
// share its game, size, status, tags and band, and roughly its length and branching. A filter picks shelves
// from a small table, and `ranks` keeps every shelf sorted by every metric. A range that cuts through a
// crowded shelf may have to read most of it, so crowded shelves give way to finer ones.
//
// Were `ranks` an index, each new level would dirty a page for each metric, and inserts would slow as the
// file grew. It lags instead, by a small share of the levels, and takes in all that one shelf lacks at a
// time.
namespace levelsmith::db {

using ShelfId = std::int64_t;

/// The level's shelf, made if it is the first of its kind. Call it inside a transaction.
ShelfId shelf_for(Connection& connection, const RatedLevel& rated);

/// Brings the shelves that lag most up to date, with work in proportion to the levels that were just added.
void rank_lagging_shelves(Connection& connection, std::size_t levels_added);
/// For the end of a job, after which no more levels may come to pay for it.
void rank_all_shelves(Connection& connection);

/// Tags as the `tags` columns hold them.
std::string encode_tags(const std::vector<std::string>& tags);
std::vector<std::string> decode_tags(std::string_view text);

}  // namespace levelsmith::db
