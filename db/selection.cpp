#include "db/selection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::db {

Selection::Selection(Connection& connection, const Filter& filter)
    : connection_(connection), filter_(filter) {
  add_shelf_equalities();
  add_range("difficulty", filter.difficulty);
  add_range("length", {filter.length.low, filter.length.high});
  add_range("branching", filter.branching);
  add_pack_exclusions();
  if (filter.run) level_condition_ += fmt::format(" AND run = {}", *filter.run);
}

void Selection::add_shelf_equalities() {
  std::string& sql = shelf_condition_;
  if (filter_.game != nullptr) sql += " AND game = " + parameter(std::string(filter_.game->name()));
  if (filter_.status) sql += fmt::format(" AND status = '{}'", name_of(*filter_.status));
  if (filter_.not_rated_by) sql += " AND rating_version != " + parameter(*filter_.not_rated_by);
  if (filter_.size)
    sql += fmt::format(" AND rows = {} AND cols = {}", filter_.size->rows, filter_.size->cols);
  for (const std::string& tag : filter_.tags) {
    sql += fmt::format(" AND instr(tags, json_quote({})) > 0", parameter(lower_case(tag)));
  }
  if (!filter_.bands.empty()) {
    std::vector<std::string_view> names;
    names.reserve(filter_.bands.size());
    for (const Band band : filter_.bands) names.push_back(name_of(band));
    sql += fmt::format(" AND band IN ('{}')", fmt::join(names, "', '"));
  }
}

void Selection::add_range(std::string_view column, const Range<double>& range) {
  if (range.is_everything()) return;
  ranges_.push_back({column, range});
  if (range.low) {
    const std::string low = parameter(*range.low);
    shelf_condition_ += fmt::format(" AND {}_high >= {}", column, low);
    level_condition_ += fmt::format(" AND {} >= {}", column, low);
  }
  if (range.high) {
    const std::string high = parameter(*range.high);
    shelf_condition_ += fmt::format(" AND {}_low <= {}", column, high);
    level_condition_ += fmt::format(" AND {} <= {}", column, high);
  }
}

void Selection::add_pack_exclusions() {
  for (const std::string& pack : filter_.outside_packs) {
    require_pack(connection_, pack);
    level_condition_ += fmt::format(
        " AND seq NOT IN (SELECT seq FROM pack_levels CROSS JOIN levels ON id = level_id WHERE pack = {})",
        parameter(pack));
  }
}

Range<double> Selection::range_of(std::string_view column) const {
  const auto found = std::ranges::find(ranges_, column, &ColumnRange::column);
  return found == ranges_.end() ? Range<double>{} : found->range;
}

std::string Selection::parameter(std::string text) {
  texts_.push_back(std::move(text));
  return fmt::format(":text{}", texts_.size() - 1);
}

std::string Selection::parameter(double number) {
  numbers_.push_back(number);
  return fmt::format(":number{}", numbers_.size() - 1);
}

SQLite::Statement Selection::prepare(const std::string& sql) const {
  SQLite::Statement statement = connection_.prepare_once(sql);
  const auto bind_those_used = [&](std::string_view kind, const auto& values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const int index = statement.getIndex(fmt::format(":{}{}", kind, i).c_str());
      if (index != 0) statement.bind(index, values[i]);
    }
  };
  bind_those_used("text", texts_);
  bind_those_used("number", numbers_);
  return statement;
}

void require_pack(Connection& connection, std::string_view name) {
  std::vector<std::string> known;
  for (Rows packs = connection.rows("SELECT name FROM packs ORDER BY name"); packs.next();) {
    if (packs[0].getString() == name) return;
    known.push_back(terminal_safe(packs[0].getString()));
  }
  throw InputError(fmt::format("{} has no pack named '{}'; it has {}", connection.file(), terminal_safe(name),
                               known.empty() ? "none" : fmt::to_string(fmt::join(known, ", "))));
}

}  // namespace levelsmith::db
