#include "db/selection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/design/similarity/play_likeness.hpp"
#include "engine/game/designer.hpp"
#include "engine/game/floor_plan.hpp"

namespace levelsmith::db {
namespace {

bool has_wanted_counts(const Level& level, const Filter& filter) {
  const std::vector<CountOption>& declared = level.game->about().counts;
  BoardSpec spec{.counts = std::vector<Range<int>>(declared.size())};
  for (const auto& [name, range] : filter.counts) {
    const auto option = std::ranges::find(declared, name, &CountOption::name);
    if (option == declared.end() && !range.contains(0)) return false;
    if (option == declared.end() || range.is_everything()) continue;
    spec.counts[option - declared.begin()] = range;
    spec.start = level.board;
    spec.start_is_level = true;
  }
  return !spec.start || level.game->designer().fits(spec, level.board);
}

}  // namespace

Selection::Selection(Connection& connection, const Filter& filter)
    : connection_(connection), filter_(filter) {
  if (filter.game != nullptr) require("game = ?", std::string(filter.game->name()));
  if (filter.status) require("status = ?", std::string(name_of(*filter.status)));
  if (filter.not_rated_by) require("rating_version != ?", *filter.not_rated_by);
  if (filter.run) condition_ += fmt::format(" AND run = {}", *filter.run);
  if (filter.only_lessons)
    require("run IN (SELECT id FROM runs WHERE json_type(recipe, ?) NOTNULL)", "$.lesson");
  if (filter.size)
    condition_ += fmt::format(" AND rows = {} AND cols = {}", filter.size->rows, filter.size->cols);
  require_range("difficulty", filter.difficulty);
  require_range("length", {filter.length.low, filter.length.high});
  require_range("counter_moves", {filter.counter_moves.low, filter.counter_moves.high});
  require_range("branching", filter.branching);
  std::string bands;
  for (const Band band : filter.bands) bands += name_of(band);
  if (!bands.empty()) require("instr(?, band)", bands);
  for (const std::string& tag : filter.tags) require("instr(tags, json_quote(?))", lower_case(tag));
  for (const std::string& tag : filter.without_tags)
    require("NOT instr(tags, json_quote(?))", lower_case(tag));
  for (const std::string& label : filter.labels)
    require("id IN (SELECT level_id FROM labels WHERE label = ?)", folded(label));
  const std::string decided =
      "IN (SELECT seq FROM marks CROSS JOIN levels ON id = level_id WHERE decision = ?)";
  if (filter.rejected) require((*filter.rejected ? "seq " : "seq NOT ") + decided, "rejected");
  if (filter.only_kept) require("seq " + decided, "kept");
  for (const std::string& pack : filter.outside_packs) {
    require_pack(connection, pack);
    require("id NOT IN (SELECT level_id FROM pack_levels WHERE pack = ?)", pack);
  }
  if (filter.without_rejected_twins) rejected_.emplace(connection);
  reads_boards_ =
      rejected_ || filter.floor_plan.is_asked() ||
      std::ranges::any_of(filter.counts, [](const auto& count) { return !count.second.is_everything(); });
  if (filter.like) narrow_to_most_alike(*filter.like);
}

void Selection::for_each(const std::vector<SortKey>& sort, std::optional<std::uint64_t> limit,
                         std::optional<Seq> after, const std::function<void(Seq, RatedLevel&)>& visit) {
  std::uint64_t wanted = std::min<std::uint64_t>(limit.value_or(INT64_MAX), INT64_MAX);
  std::string ending = after ? fmt::format("AND seq > {} ", *after) : "";
  ending += "ORDER BY " + (is_ranked_ && sort.empty() && !after ? "place" : order_sql(sort));
  // Only without a LIMIT does SQLite use its merge sort, which is quick in little memory.
  if (limit && !reads_boards_) ending += fmt::format(" LIMIT {}", wanted);
  for (SQLite::Statement rows = prepare("seq", ending); wanted > 0 && rows.executeStep();) {
    const Seq seq = rows.getColumn(0).getInt64();
    RatedLevel rated = load_level(connection_, seq);
    if (reads_boards_ && !board_matches(rated)) continue;
    --wanted;
    visit(seq, rated);
  }
}

SQLite::Statement Selection::select(std::string_view columns, std::string_view ending) {
  if (reads_boards_) {
    std::vector<Seq> matches;
    for_each({}, {}, {}, [&](Seq seq, const RatedLevel&) { matches.push_back(seq); });
    narrow_to(matches);
  }
  return prepare(columns, ending);
}

void Selection::require(std::string_view condition, Value value) {
  condition_ += fmt::format(" AND {}", condition);
  values_.push_back(std::move(value));
}

/// The plus keeps the indexes for sorting: a wide range is read more quickly without them.
void Selection::require_range(std::string_view column, const Range<double>& range) {
  if (range.low) require(fmt::format("+{} >= ?", column), *range.low);
  if (range.high) require(fmt::format("+{} <= ?", column), *range.high);
}

void Selection::narrow_to(const std::vector<Seq>& matches) {
  tables_ = "(SELECT key AS place, value AS listed FROM json_each(?)) CROSS JOIN levels";
  condition_ = "seq = listed";
  values_ = {fmt::format("[{}]", fmt::join(matches, ","))};
  reads_boards_ = false;
}

void Selection::narrow_to_most_alike(const std::string& id_or_name) {
  const RatedLevel model = load_level(connection_, require_level(connection_, id_or_name));
  require("game = ?", std::string(model.level.game->name()));
  require("id != ?", model.id);
  const PlayProfile profile(model);
  std::set<std::pair<double, Seq>> nearest;
  for_each({}, {}, {}, [&](Seq seq, const RatedLevel& other) {
    nearest.emplace(-profile.likeness(PlayProfile(other)), seq);
    if (nearest.size() > filter_.like_count) nearest.erase(std::prev(nearest.end()));
  });
  std::vector<Seq> matches;
  matches.reserve(nearest.size());
  for (const auto& [distance, seq] : nearest) matches.push_back(seq);
  narrow_to(matches);
  is_ranked_ = true;
}

SQLite::Statement Selection::prepare(std::string_view columns, std::string_view ending) const {
  SQLite::Statement statement = connection_.prepare_once(
      fmt::format("SELECT {} FROM {} WHERE {} {}", columns, tables_, condition_, ending));
  int index = 0;
  for (const Value& value : values_)
    std::visit([&](const auto& held) { statement.bind(++index, held); }, value);
  return statement;
}

bool Selection::board_matches(const RatedLevel& rated) const {
  return has_wanted_counts(rated.level, filter_) &&
         has_floor_plan(*rated.level.game, rated.level.board, filter_.floor_plan) &&
         !(rejected_ && rejected_->rules_out(rated));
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
