#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "db/connection.hpp"
#include "db/level_rows.hpp"
#include "db/marks.hpp"
#include "db/query.hpp"

namespace levelsmith::db {

/// A filter as SQL, and the part of it that has to look at boards. Use it inside a transaction.
class Selection {
 public:
  /// Throws `InputError` for an unknown pack or level.
  Selection(Connection& connection, const Filter& filter);

  /// With `after`, only the matches that were stored later than that.
  void for_each(const std::vector<SortKey>& sort, std::optional<std::uint64_t> limit,
                std::optional<Seq> after, const std::function<void(Seq, RatedLevel&)>& visit);

  /// `SELECT columns` over the matches.
  SQLite::Statement select(std::string_view columns, std::string_view ending = {});

 private:
  using Value = std::variant<std::string, double>;

  /// `condition` has one `?`, so that no user's text is ever part of the SQL.
  void require(std::string_view condition, Value value);
  void require_range(std::string_view column, const Range<double>& range);
  void narrow_to(const std::vector<Seq>& matches);
  void narrow_to_most_alike(const std::string& id_or_name);
  [[nodiscard]] SQLite::Statement prepare(std::string_view columns, std::string_view ending) const;
  [[nodiscard]] bool board_matches(const RatedLevel& rated) const;

  Connection& connection_;
  const Filter& filter_;
  std::string tables_ = "levels";
  std::string condition_ = "TRUE";
  std::vector<Value> values_;
  std::optional<RejectedLevels> rejected_;
  /// Whether the condition leaves something to `board_matches`.
  bool reads_boards_ = false;
  bool is_ranked_ = false;
};

/// What follows ORDER BY. Ties keep the order of storing, reversed if the first key is.
std::string order_sql(const std::vector<SortKey>& keys);

/// Throws `InputError`, which lists the packs that there are, unless this is one.
void require_pack(Connection& connection, std::string_view name);

}  // namespace levelsmith::db
