#include "db/sort_field.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "db/query.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::db {
namespace {

constexpr auto known_sort_fields = std::to_array<SortField>({
    {"difficulty", "difficulty", "", "band IS NULL", 1, true},
    {"length", "length", "", "length_low IS NULL", 2, true},
    {"branching", "branching", "", "FALSE", 3, true},
    {"states", "states", "", "FALSE", 4},
    {"dead_states", "dead_states", "", "FALSE", 5},
    {"optimal_solutions", "optimal_solutions", "", "FALSE", 6},
    {"band", "(SELECT difficulty_low FROM shelves WHERE shelves.id = shelf)", "difficulty_low"},
    {"size", "rows * cols", "rows * cols"},
    {"game", "game", "game"},
    {"status", "status", "status"},
    {"exact", "exact", "exact"},
    {"id", "id"},
    {"name", "name"},
    {"source", "source"},
});

}  // namespace

const SortField& sort_field(std::string_view name) {
  const auto* field = std::ranges::find(known_sort_fields, name, &SortField::name);
  if (field == known_sort_fields.end()) {
    throw InputError(
        fmt::format("cannot sort by '{}'; the fields are {}", name, fmt::join(sort_fields(), ", ")));
  }
  return *field;
}

std::vector<std::string> sort_fields() {
  std::vector<std::string> names;
  names.reserve(known_sort_fields.size());
  for (const SortField& field : known_sort_fields) names.emplace_back(field.name);
  return names;
}

SortKey parse_sort_key(std::string_view text) {
  const std::size_t colon = text.find(':');
  std::string name = lower_case(text.substr(0, colon));
  std::ranges::replace(name, '-', '_');
  const std::string direction = colon == std::string_view::npos ? "asc" : lower_case(text.substr(colon + 1));
  if (direction != "asc" && direction != "desc") {
    throw InputError(fmt::format("expected FIELD, FIELD:asc or FIELD:desc, not '{}'", text));
  }
  return {std::string(sort_field(name).name), direction == "desc"};
}

}  // namespace levelsmith::db
