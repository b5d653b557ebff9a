#include "db/store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "db/connection.hpp"
#include "db/level_rows.hpp"
#include "db/query_plan.hpp"
#include "db/selection.hpp"
#include "db/shelf.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/rating/model.hpp"

namespace levelsmith::db {
namespace {

/// The level that a `SELECT seq, id` finds, which must not find several.
std::optional<Seq> only_match(Connection& connection, std::string_view sql, std::string_view wanted) {
  constexpr std::size_t most_listed = 4;
  std::optional<Seq> seq;
  std::vector<std::string> ids;
  for (Rows rows = connection.rows(sql, wanted); ids.size() <= most_listed && rows.next();) {
    seq = rows[0].getInt64();
    ids.push_back(ids.size() < most_listed ? rows[1].getString() : "...");
  }
  if (ids.size() > 1) {
    throw InputError(fmt::format("'{}' fits several levels of {}: {}", terminal_safe(wanted),
                                 connection.file(), fmt::join(ids, ", ")));
  }
  return seq;
}

}  // namespace

Store::Store(const std::string& file, Access access)
    : connection_(std::make_unique<Connection>(file, access)) {}
Store::Store(Store&&) noexcept = default;
Store& Store::operator=(Store&&) noexcept = default;
Store::~Store() = default;

std::vector<bool> Store::insert(std::span<const RatedLevel> levels) {
  std::vector<bool> was_new;
  connection_->write([&] {
    for (const RatedLevel& level : levels) was_new.push_back(store_level(*connection_, level, std::nullopt));
    rank_lagging_shelves(*connection_, levels.size());
  });
  return was_new;
}

void Store::update_ratings(std::span<const RatedLevel> levels) {
  connection_->write([&] {
    for (const RatedLevel& level : levels) store_rating(*connection_, level);
    rank_lagging_shelves(*connection_, levels.size());
  });
}

void Store::optimise() {
  connection_->write([&] { rank_all_shelves(*connection_); });
}

// `rerate` goes in the order of storing, so the first level has the scale that the others have or are due.
std::optional<int> Store::formula() const {
  return connection_->read([&] {
    Rows first = connection_->rows("SELECT rating_version FROM levels ORDER BY seq LIMIT 1");
    return first.next() ? std::optional(Model::formula_of(first[0].getText())) : std::nullopt;
  });
}

bool Store::contains(std::string_view id) const {
  return connection_->read(
      [&] { return connection_->number("SELECT 1 FROM levels WHERE id = ?", id).has_value(); });
}

std::optional<RatedLevel> Store::find(std::string_view id_or_name) const {
  return connection_->read([&]() -> std::optional<RatedLevel> {
    for (const std::string_view sql : {
             "SELECT seq, id FROM levels WHERE id = lower(?)",
             "SELECT seq, id FROM levels WHERE name = ?",
             "SELECT seq, id FROM levels WHERE ?1 != '' AND id >= lower(?1) AND id < lower(?1) || '~' ORDER "
             "BY id",
         }) {
      if (const auto seq = only_match(*connection_, sql, id_or_name)) return load_level(*connection_, *seq);
    }
    return std::nullopt;
  });
}

void Store::for_each(const Query& query, const LevelVisitor& visit) const {
  connection_->read([&] {
    for_each_match(*connection_, query, [&](Seq seq) {
      RatedLevel level = load_level(*connection_, seq);
      visit(level);
    });
  });
}

std::vector<RatedLevel> Store::select(const Query& query) const {
  std::vector<RatedLevel> levels;
  for_each(query, [&](RatedLevel& level) { levels.push_back(std::move(level)); });
  return levels;
}

std::vector<RatedLevel> Store::next_page(const Filter& filter, Bookmark& bookmark, int size) const {
  return connection_->read([&] {
    const Selection selection(*connection_, filter);
    SQLite::Statement page = selection.prepare(
        fmt::format("SELECT seq FROM levels NOT INDEXED WHERE seq > {} AND shelf IN (SELECT id FROM shelves "
                    "WHERE {}) AND {} "
                    "ORDER BY seq LIMIT {}",
                    bookmark.last_seq, selection.shelf_condition(), selection.level_condition(), size));
    std::vector<RatedLevel> levels;
    while (page.executeStep()) {
      bookmark.last_seq = page.getColumn(0).getInt64();
      levels.push_back(load_level(*connection_, bookmark.last_seq));
    }
    return levels;
  });
}

std::uint64_t Store::count(const Filter& filter) const {
  return connection_->read([&] {
    const Selection selection(*connection_, filter);
    SQLite::Statement total = selection.prepare(
        fmt::format("SELECT count(*) FROM levels WHERE shelf IN (SELECT id FROM shelves WHERE {}) AND {}",
                    selection.shelf_condition(), selection.level_condition()));
    total.executeStep();
    return total.getColumn(0).getInt64();
  });
}

void Store::tally(const Filter& filter, const std::function<void(const Tally&)>& visit) const {
  connection_->read([&] {
    const Selection selection(*connection_, filter);
    SQLite::Statement counts = selection.prepare(
        fmt::format("SELECT length, difficulty, count(*) FROM levels INDEXED BY levels_by_shelf "
                    "WHERE shelf = :shelf AND {} GROUP BY length, difficulty",
                    selection.level_condition()));
    SQLite::Statement shelves = selection.prepare(
        "SELECT id, game, status, rows, cols, tags, exact, rating_version FROM shelves WHERE " +
        selection.shelf_condition());
    while (shelves.executeStep()) {
      Tally tally{.game = &stored_game(*connection_, shelves.getColumn(1).getText()),
                  .status = stored_status(*connection_, shelves.getColumn(2).getText()),
                  .size = {shelves.getColumn(3).getInt(), shelves.getColumn(4).getInt()},
                  .tags = decode_tags(shelves.getColumn(5).getText()),
                  .exact = shelves.getColumn(6).getInt() != 0,
                  .rating_version = shelves.getColumn(7).getString()};
      counts.reset();
      counts.bind(":shelf", shelves.getColumn(0).getInt64());
      while (counts.executeStep()) {
        if (!counts.isColumnNull(0)) tally.length = counts.getColumn(0).getInt();
        if (!counts.isColumnNull(1)) tally.difficulty = counts.getColumn(1).getDouble();
        tally.levels = counts.getColumn(2).getInt64();
        visit(tally);
      }
    }
  });
}

void Store::in_snapshot(const std::function<void()>& action) const {
  connection_->read(action);
}

void Store::check_soundness() const {
  connection_->check_soundness();
}

}  // namespace levelsmith::db
