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
  /// Its `field` in `ranks`, or 0.
  int rank = 0;
  /// Whether `ranks` has a column of this name.
  bool is_in_every_rank = false;
};

/// Throws `InputError` for an unknown name.
const SortField& sort_field(std::string_view name);

/// The order of storing.
inline constexpr SortField stored_order{.name = "seq", .value = "seq", .is_in_every_rank = true};

}  // namespace levelsmith::db
