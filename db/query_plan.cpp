// SQLite answers `shelf IN (...) ORDER BY x LIMIT n` from a key on (shelf, x) by leaving each shelf at its
// first level that misses the best n so far. The plans here are built of that query, and leave SQLite no
// choice of index, because its estimates know nothing of how the filters are correlated.
#include "db/query_plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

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

struct ShelfGroup {
  Shelves shelves;
  /// Its levels have no value for the first key that is not a shelf's.
  bool lacks_lead = false;
};

struct Ordering {
  const SortField* field = &stored_order;
  bool descending = false;

  [[nodiscard]] std::string_view direction() const { return descending ? " DESC" : ""; }
};

using Orderings = std::vector<Ordering>;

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
    for (const ShelfGroup& group : shelf_groups()) {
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
  [[nodiscard]] std::vector<ShelfGroup> shelf_groups() const {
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

    std::vector<ShelfGroup> groups;
    for (std::string current; rows.executeStep();) {
      if (current != rows.getColumn(1).getText()) {
        current = rows.getColumn(1).getString();
        groups.push_back({.lacks_lead = current.ends_with('1')});
      }
      groups.back().shelves.push_back({rows.getColumn(0).getInt64(), ranges_cutting(rows)});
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

  [[nodiscard]] std::string matches_sql(const ShelfGroup& group) const {
    const SortField& lead = *level_keys_.front().field;
    const bool is_walkable = lead.rank != 0 || &lead == &stored_order;
    if (selection_.is_of_one_run() || !is_walkable) {
      // The plus keeps SQLite off the shelves' index, and free to use the run's or the ids'.
      return fmt::format("SELECT seq FROM levels WHERE +shelf IN ({}) AND {} {}", shelf_list(group.shelves),
                         selection_.level_condition(), top_sql(level_keys_));
    }
    if (!is_limited_ || group.lacks_lead) return shelved_sql(group.shelves, level_keys_);
    const Range<double> lead_range =
        level_keys_.size() > 1 ? narrowed_lead(group.shelves) : selection_.range_of(lead.name);
    return best_sql("seq", group.shelves, level_keys_, lead_range);
  }

  /// The first matches, from the few candidates that each way of reading the shelves puts forward.
  [[nodiscard]] std::string best_sql(std::string_view column, Shelves shelves, const Orderings& keys,
                                     const Range<double>& lead_range) const {
    const SortField& lead = *keys.front().field;
    std::vector<std::string> parts;
    // Where a range leaves few levels on the shelves that it cuts, a walk in the sort's order could pass the
    // whole of those shelves without a match. They are read in the range's own order instead.
    for (std::size_t i = 0; i < selection_.ranges().size(); ++i) {
      const auto& [name, range] = selection_.ranges()[i];
      const SortField& field = sort_field(name);
      const auto is_cut = [i](const Shelf& shelf) { return (shelf.cut_by >> i & 1) != 0; };
      Shelves cut;
      std::ranges::copy_if(shelves, std::back_inserter(cut), is_cut);
      if (&field == &lead || cut.empty() || !has_few_rows(ranked_sql(field, range, cut))) continue;
      parts.push_back(ranked_sql(field, range, cut) + top_of_ranks_sql(keys));
      parts.push_back(unranked_sql(cut, keys));
      std::erase_if(shelves, is_cut);
    }
    if (lead.rank == 0) {
      parts.push_back(shelved_sql(shelves, keys));
    } else {
      const std::string walk =
          fmt::format("ORDER BY value{0}, seq{0} LIMIT {1}", keys.front().direction(), wanted_);
      parts.push_back(ranked_sql(lead, lead_range, shelves) +
                      (keys.size() == 1 ? walk : top_of_ranks_sql(keys)));
      parts.push_back(unranked_sql(shelves, keys));
    }
    return fmt::format("SELECT {} FROM levels NOT INDEXED WHERE seq IN (SELECT seq FROM ({})) {}", column,
                       fmt::join(parts, ") UNION ALL SELECT seq FROM ("), top_sql(keys));
  }

  [[nodiscard]] std::string shelved_sql(const Shelves& shelves, const Orderings& keys) const {
    return fmt::format("SELECT seq FROM levels INDEXED BY levels_by_shelf WHERE shelf IN ({}) AND {} {}",
                       shelf_list(shelves), selection_.level_condition(), top_sql(keys));
  }

  [[nodiscard]] std::string unranked_sql(const Shelves& shelves, const Orderings& keys) const {
    return fmt::format(
        "SELECT seq FROM (SELECT id AS wanted, ranked_to FROM shelves WHERE id IN ({})) CROSS JOIN levels "
        "INDEXED BY levels_by_shelf WHERE shelf = wanted AND seq > ranked_to AND {} {}",
        shelf_list(shelves), selection_.level_condition(), top_sql(keys));
  }

  /// The range only narrows the reading, so it can have slack for its passage through decimal text.
  [[nodiscard]] std::string ranked_sql(const SortField& field, const Range<double>& range,
                                       const Shelves& shelves) const {
    constexpr double slack = 1e-9;
    std::string sql = fmt::format("SELECT seq FROM ranks WHERE field = {} AND shelf IN ({}) AND {} ",
                                  field.rank, shelf_list(shelves), selection_.level_condition());
    if (range.low) sql += fmt::format("AND value >= {} ", std::clamp(*range.low * (1 - slack), 0.0, 1e300));
    if (range.high && *range.high < 1e300)
      sql += fmt::format("AND value <= {} ", std::max(*range.high * (1 + slack), 0.0));
    return sql;
  }

  [[nodiscard]] bool has_few_rows(const std::string& sql) const {
    return !selection_.prepare(fmt::format("{} LIMIT 1 OFFSET {}", sql, few_matches)).executeStep();
  }

  /// Nothing holds the order of several keys, but the first key's alone tells where the result ends.
  [[nodiscard]] Range<double> narrowed_lead(const Shelves& shelves) const {
    const Ordering& lead = level_keys_.front();
    Range<double> range = selection_.range_of(lead.field->name);
    SQLite::Statement values = selection_.prepare(best_sql(lead.field->name, shelves, {lead}, range));
    while (values.executeStep()) (lead.descending ? range.low : range.high) = values.getColumn(0).getDouble();
    return range;
  }

  [[nodiscard]] std::string top_of_ranks_sql(const Orderings& keys) const {
    const auto is_there = [](const Ordering& key) { return key.field->is_in_every_rank; };
    return std::ranges::all_of(keys, is_there) ? top_sql(keys) : "";
  }

  /// Ties keep the order of storing, reversed if the first key is.
  [[nodiscard]] std::string top_sql(const Orderings& keys) const {
    std::string sql = "ORDER BY ";
    for (const Ordering& key : keys) {
      if (key.field != &stored_order)
        sql += fmt::format("{}{} NULLS LAST, ", key.field->value, key.direction());
    }
    sql += fmt::format("seq{}", keys.front().direction());
    // Only without a LIMIT does SQLite use its merge sort, which is quick in little memory.
    return is_limited_ ? fmt::format("{} LIMIT {}", sql, wanted_) : sql;
  }

  Selection selection_;
  bool is_limited_;
  std::int64_t wanted_ = 0;
  /// The leading keys that have one value a shelf, and the rest.
  Orderings shelf_keys_;
  Orderings level_keys_;
};

}  // namespace

void for_each_match(Connection& connection, const Query& query, const std::function<void(Seq)>& visit) {
  QueryPlan(connection, query).run(visit);
}

}  // namespace levelsmith::db
