#pragma once

#include <string_view>

#include "db/connection.hpp"

// What saving a pack shares with upgrading one. Both run inside the caller's transaction.
namespace levelsmith::db {

void store_pack_place(Connection& connection, std::string_view pack, std::int64_t position,
                      const PackPlace& place);

/// The end of the upgrade to schema 4, in released_options.cpp.
void upgrade_released_options(Connection& connection);

}  // namespace levelsmith::db
