#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "db/connection.hpp"
#include "db/query.hpp"
#include "db/shelf.hpp"

namespace levelsmith::db {

/// A filter's bounds on one column.
struct ColumnRange {
  std::string_view column;
  Range<double> range;
};

/// A filter as SQL, in two parts: the shelves that can hold a match, and what is left to ask of their levels.
class Selection {
 public:
  /// Throws `InputError` for an unknown pack.
  Selection(Connection& connection, const Filter& filter);

  /// Only those that the filter bounds.
  [[nodiscard]] const std::vector<ColumnRange>& ranges() const { return ranges_; }
  [[nodiscard]] bool is_of_one_run() const { return filter_.run.has_value(); }

  /// A condition on `shelves`.
  [[nodiscard]] const std::string& shelf_condition() const { return shelf_condition_; }
  /// A condition on `levels`, which is complete for levels of those shelves.
  [[nodiscard]] const std::string& level_condition() const { return level_condition_; }

  /// Everything, for a column that the filter does not bound.
  [[nodiscard]] Range<double> range_of(std::string_view column) const;

  /// Prepares SQL that holds those conditions, with their values bound.
  [[nodiscard]] SQLite::Statement prepare(const std::string& sql) const;

 private:
  void add_shelf_equalities();
  void add_range(std::string_view column, const Range<double>& range);
  void add_pack_exclusions();
  /// The parameter that stands for a value, so that no user's text is ever part of the SQL.
  std::string parameter(std::string text);
  std::string parameter(double number);

  Connection& connection_;
  const Filter& filter_;
  std::vector<ColumnRange> ranges_;
  std::string shelf_condition_ = "TRUE";
  std::string level_condition_ = "TRUE";
  std::vector<std::string> texts_;
  std::vector<double> numbers_;
};

/// Throws `InputError`, which lists the packs that there are, unless this is one.
void require_pack(Connection& connection, std::string_view name);

}  // namespace levelsmith::db
