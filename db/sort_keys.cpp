#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "db/selection.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::db {
namespace {

void require_sort_field(const std::string& name) {
  if (const auto fields = sort_fields(); std::ranges::count(fields, name) == 0)
    throw InputError(fmt::format("cannot sort by '{}'; the fields are {}", name, fmt::join(fields, ", ")));
}

}  // namespace

std::vector<std::string> sort_fields() {
  return {"difficulty", "length", "branching",    "states", "dead_states", "optimal_solutions",
          "band",       "size",   "game",         "status", "exact",       "id",
          "name",       "source", "counter_moves"};
}

SortKey parse_sort_key(std::string_view text) {
  const std::size_t colon = text.find(':');
  std::string name = lower_case(text.substr(0, colon));
  std::ranges::replace(name, '-', '_');
  const std::string direction = colon == std::string_view::npos ? "asc" : lower_case(text.substr(colon + 1));
  if (direction != "asc" && direction != "desc") {
    throw InputError(fmt::format("expected FIELD, FIELD:asc or FIELD:desc, not '{}'", text));
  }
  require_sort_field(name);
  return {name, direction == "desc"};
}

std::string order_sql(const std::vector<SortKey>& keys) {
  std::string sql;
  for (const auto& [field, descending] : keys) {
    // A key without a field only gives the order of storing its direction.
    if (field.empty()) continue;
    require_sort_field(field);
    std::string value = field == "size" ? "rows * cols" : field;
    if (field == "band")
      value = fmt::format("min(CAST(difficulty / {} AS INTEGER), {})", band_width, all_bands.size() - 1);
    sql += fmt::format("{}{} NULLS LAST, ", value, descending ? " DESC" : "");
  }
  return sql + (!keys.empty() && keys.front().descending ? "seq DESC" : "seq");
}

}  // namespace levelsmith::db
