#pragma once

#include <functional>

#include "db/connection.hpp"
#include "db/level_rows.hpp"
#include "db/query.hpp"

namespace levelsmith::db {

/// Visits the query's matches in order. With a limit, the cost follows the limit and the number of shelves
/// rather than the number of levels, unless the sort is by id, name or source.
void for_each_match(Connection& connection, const Query& query, const std::function<void(Seq)>& visit);

}  // namespace levelsmith::db
