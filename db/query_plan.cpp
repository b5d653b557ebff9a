// SQLite answers `shelf IN (...) ORDER BY x LIMIT n` from an index on (shelf, x) by leaving each shelf at its
// first level that misses the best n so far. The plans here are that query, with the index named, because
// SQLite's own estimates know nothing of how the filters are correlated.
#include "db/query_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "db/selection.hpp"
#include "db/sort_field.hpp"

namespace levelsmith::db {
namespace {

struct Shelf {
  ShelfId id = 0;
  /// A bit for each of the selection's ranges that leaves out part of the shelf's span.
  unsigned cut_by = 0;
};

using Shelves = std::vector<Shelf>;

struct Ordering {
  const SortField* field = &stored_order;
  bool descending = false;

  [[nodiscard]] std::string_view direction() const { return descending ? " DESC" : ""; }
};

std::string shelf_list(const Shelves& shelves) {
  std::string list;
  for (const Shelf& shelf : shelves) list += fmt::format("{}{}", list.empty() ? "" : ",", shelf.id);
  return list;
}

class QueryPlan {
 public:
  QueryPlan(Connection& connection, const Query& query)
      : selection_(connection, query.filter), is_limited_(query.limit.has_value()) {
    constexpr auto most = std::numeric_limits<std::int64_t>::max();
    wanted_ = static_cast<std::int64_t>(std::min<std::uint64_t>(query.limit.value_or(most), most));
    for (const SortKey& key : query.sort) {
      const Ordering ordering{&sort_field(key.field), key.descending};
      const bool orders_shelves = level_keys_.empty() && !ordering.field->shelf_value.empty();
      (orders_shelves ? shelf_keys_ : level_keys_).push_back(ordering);
    }
    if (level_keys_.empty()) level_keys_.emplace_back();
  }

  void run(const std::function<void(Seq)>& visit) {
    for (const Shelves& group : shelf_groups()) {
      if (wanted_ == 0) return;
      for (SQLite::Statement matches = selection_.prepare(matches_sql(group)); matches.executeStep();
           --wanted_) {
        visit(matches.getColumn(0).getInt64());
      }
    }
  }

 private:
  /// Few enough to fetch and sort in about a millisecond.
  static constexpr int few_matches = 3000;

  /// The shelves that can hold a match, in groups that the result passes through one after another.
  [[nodiscard]] std::vector<Shelves> shelf_groups() const {
    std::string order;
    std::string identity;
    for (const Ordering& key : shelf_keys_) {
      order += fmt::format("{}{} NULLS LAST, ", key.field->shelf_value, key.direction());
      identity += fmt::format("quote({}) || ", key.field->shelf_value);
    }
    std::string spans;
    for (const ColumnRange& bound : selection_.ranges())
      spans += fmt::format(", {0}_low, {0}_high", bound.column);
    SQLite::Statement rows = selection_.prepare(
        fmt::format("SELECT id, {0}({1}){2} FROM shelves WHERE {3} ORDER BY {4}({1}) + 0, id", identity,
                    level_keys_.front().field->shelf_lacks, spans, selection_.shelf_condition(), order));

    std::vector<Shelves> groups;
    for (std::string current; rows.executeStep();) {
      if (std::exchange(current, rows.getColumn(1).getString()) != rows.getColumn(1).getText())
        groups.emplace_back();
      groups.back().push_back({rows.getColumn(0).getInt64(), ranges_cutting(rows)});
    }
    return groups;
  }

  [[nodiscard]] unsigned ranges_cutting(const SQLite::Statement& shelf) const {
    unsigned bits = 0;
    for (int i = 0; i < std::ssize(selection_.ranges()); ++i) {
      const auto holds = [&](int column) {
        return selection_.ranges()[i].range.contains(shelf.getColumn(column).getDouble());
      };
      if (!holds(2 + 2 * i) || !holds(3 + 2 * i)) bits |= 1U << i;
    }
    return bits;
  }

  [[nodiscard]] std::string matches_sql(const Shelves& group) const {
    const SortField& lead = *level_keys_.front().field;
    const std::string order = order_sql(level_keys_);
    if (selection_.is_of_one_run() || lead.index_columns.empty()) {
      return fmt::format("SELECT seq FROM levels WHERE +shelf IN ({}) AND {} ORDER BY {} LIMIT {}",
                         shelf_list(group), selection_.level_condition(), order, wanted_);
    }
    if (!is_limited_) return fmt::format("SELECT seq {} ORDER BY {}", walk_sql(lead.name, group), order);
    const std::string bound = level_keys_.size() > 1 ? lead_bound(group) : "";
    return best_sql("seq", group, bound, order);
  }

  [[nodiscard]] std::string walk_sql(std::string_view column, const Shelves& shelves) const {
    return fmt::format("FROM levels INDEXED BY levels_by_{} WHERE shelf IN ({}) AND {}", column,
                       shelf_list(shelves), selection_.level_condition());
  }

  /// Where a range leaves few levels on the shelves that it cuts, a walk in the sort's order could pass the
  /// whole of those shelves without a match. They are read by the range's own index instead.
  [[nodiscard]] std::string best_sql(std::string_view column, Shelves shelves, std::string_view bound,
                                     std::string_view order) const {
    const std::string_view lead = level_keys_.front().field->name;
    const auto best_by = [&](std::string_view index, const Shelves& part) {
      return fmt::format("SELECT seq {}{} ORDER BY {} LIMIT {}", walk_sql(index, part), bound, order,
                         wanted_);
    };
    std::string parts;
    for (std::size_t i = 0; i < selection_.ranges().size(); ++i) {
      const std::string_view ranged = selection_.ranges()[i].column;
      const auto is_cut = [i](const Shelf& shelf) { return (shelf.cut_by >> i & 1) != 0; };
      Shelves cut;
      std::ranges::copy_if(shelves, std::back_inserter(cut), is_cut);
      if (ranged == lead || cut.empty() || !has_few_matches(ranged, cut)) continue;
      parts += fmt::format("SELECT seq FROM ({}) UNION ALL ", best_by(ranged, cut));
      std::erase_if(shelves, is_cut);
    }
    if (!shelves.empty()) parts += fmt::format("SELECT seq FROM ({}) UNION ALL ", best_by(lead, shelves));
    return fmt::format("SELECT {} FROM levels NOT INDEXED WHERE seq IN ({} SELECT NULL) ORDER BY {} LIMIT {}",
                       column, parts, order, wanted_);
  }

  [[nodiscard]] bool has_few_matches(std::string_view column, const Shelves& shelves) const {
    const std::string sql =
        fmt::format("SELECT 1 {} LIMIT 1 OFFSET {}", walk_sql(column, shelves), few_matches);
    return !selection_.prepare(sql).executeStep();
  }

  /// No index has the order of several keys, but the first key's alone tells where the result ends.
  [[nodiscard]] std::string lead_bound(const Shelves& group) const {
    const Ordering& lead = level_keys_.front();
    SQLite::Statement last = selection_.prepare(
        fmt::format("SELECT {}({}) FROM ({})", lead.descending ? "min" : "max", lead.field->name,
                    best_sql(lead.field->name, group, "", order_sql({lead}))));
    if (!last.executeStep() || last.getColumn(0).isNull()) return "";
    // A little slack, as the number passes through decimal text.
    const double value = last.getColumn(0).getDouble() * (lead.descending ? 1 - 1e-9 : 1 + 1e-9);
    if (!std::isfinite(value)) return "";
    return fmt::format(" AND {} {} {}", lead.field->name, lead.descending ? ">=" : "<=", value);
  }

  static std::string order_sql(const std::vector<Ordering>& keys) {
    const Ordering& lead = keys.front();
    std::string sql;
    if (keys.size() > 1 || lead.field->index_columns.empty()) {
      for (const Ordering& key : keys)
        sql += fmt::format("{}{} NULLS LAST, ", key.field->value, key.direction());
      return sql + "seq";
    }
    for (const char c : lead.field->index_columns) {
      if (c == ',') sql += lead.direction();
      sql += c;
    }
    return sql.append(lead.direction());
  }

  Selection selection_;
  bool is_limited_;
  std::int64_t wanted_ = 0;
  /// The leading keys that have one value a shelf, and the rest.
  std::vector<Ordering> shelf_keys_;
  std::vector<Ordering> level_keys_;
};

}  // namespace

void for_each_match(Connection& connection, const Query& query, const std::function<void(Seq)>& visit) {
  QueryPlan(connection, query).run(visit);
}

}  // namespace levelsmith::db
