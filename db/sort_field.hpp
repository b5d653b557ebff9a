#pragma once

#include <string_view>

namespace levelsmith::db {

/// How the levels are put in order of one JSON field.
struct SortField {
  std::string_view name;
  /// Over `levels`.
  std::string_view value;
  /// Over `shelves`, where all levels of a shelf have the same value.
  std::string_view shelf_value;
  /// Over `shelves`: whether the shelf's levels lack the field.
  std::string_view shelf_lacks = "FALSE";
  /// Where there is an index `levels_by_<name>`: its columns after the shelf, which also break ties.
  std::string_view index_columns;
};

/// Throws `InputError` for an unknown name.
const SortField& sort_field(std::string_view name);

/// The order of storing.
inline constexpr SortField stored_order{.name = "seq", .value = "seq", .index_columns = "seq"};

}  // namespace levelsmith::db
