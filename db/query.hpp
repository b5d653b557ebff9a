#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "options/filter.hpp"

namespace levelsmith::db {

using RunId = std::int64_t;

struct SortKey {
  /// One of `sort_fields`.
  std::string field;
  bool descending = false;
};

/// The JSON fields that levels can be sorted by.
std::vector<std::string> sort_fields();

/// `FIELD`, `FIELD:asc` or `FIELD:desc`. Throws `InputError`.
SortKey parse_sort_key(std::string_view text);

/// Levels that lack a sort field come last in both directions. Ties, and all levels when there is no key,
/// keep an order that depends only on the order in which they were stored.
struct Query {
  Filter filter;
  std::vector<SortKey> sort;
  std::optional<std::uint64_t> limit;
};

}  // namespace levelsmith::db
