#include "db/store.hpp"

#include "db/connection.hpp"
#include "db/editions.hpp"
#include "db/level_rows.hpp"
#include "db/marks.hpp"
#include "db/selection.hpp"
#include "engine/rating/model.hpp"

namespace levelsmith::db {

Store::Store(const std::string& file, Access access, Catalog& catalog)
    : connection_(std::make_unique<Connection>(file, access, catalog)) {
  connection_->read([&] { load_games(*connection_); });
}
Store::Store(Store&&) noexcept = default;
Store& Store::operator=(Store&&) noexcept = default;
Store::~Store() = default;

Catalog& Store::catalog() const {
  return connection_->catalog();
}

std::filesystem::path Store::folder() const {
  return connection_->path().parent_path();
}

std::vector<bool> Store::insert(std::span<const RatedLevel> levels, Twins twins) {
  std::vector<bool> was_new;
  connection_->write([&] {
    const RejectedLevels rejected(*connection_);
    for (const RatedLevel& level : levels) {
      was_new.push_back((twins == Twins::allow || may_store(*connection_, rejected, level)) &&
                        store_level(*connection_, level, std::nullopt));
    }
  });
  return was_new;
}

void Store::update_ratings(std::span<const RatedLevel> levels) {
  connection_->write([&] {
    for (const RatedLevel& level : levels) store_rating(*connection_, level);
  });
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
    const std::optional<Seq> seq = find_level(*connection_, id_or_name);
    return seq ? std::optional(load_level(*connection_, *seq)) : std::nullopt;
  });
}

RatedLevel Store::get(std::string_view id_or_name) const {
  return connection_->read([&] { return load_level(*connection_, require_level(*connection_, id_or_name)); });
}

void Store::for_each(const Query& query, const LevelVisitor& visit) const {
  connection_->read([&] {
    Selection(*connection_, query.filter).for_each(query.sort, query.limit, {}, [&](Seq, RatedLevel& level) {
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
    std::vector<RatedLevel> levels;
    Selection(*connection_, filter).for_each({}, size, bookmark.last_seq, [&](Seq seq, RatedLevel& level) {
      bookmark.last_seq = seq;
      levels.push_back(std::move(level));
    });
    return levels;
  });
}

std::optional<RatedLevel> PagedMatches::next() {
  constexpr int page_size = 256;
  if (taken_ == page_.size()) {
    page_ = store_.next_page(filter_, bookmark_, page_size);
    taken_ = 0;
  }
  if (page_.empty()) return std::nullopt;
  return std::move(page_[taken_++]);
}

std::uint64_t Store::count(const Filter& filter) const {
  return connection_->read([&] {
    SQLite::Statement total = Selection(*connection_, filter).select("count(*)");
    total.executeStep();
    return total.getColumn(0).getInt64();
  });
}

void Store::tally(const Filter& filter, const std::function<void(const Tally&)>& visit) const {
  connection_->read([&] {
    SQLite::Statement row =
        Selection(*connection_, filter)
            .select("game, status, rows, cols, tags, exact, rating_version, length, difficulty");
    while (row.executeStep()) {
      visit({.game = &stored_game(*connection_, row.getColumn(0).getText()),
             .status = stored_status(*connection_, row.getColumn(1).getText()),
             .size = {row.getColumn(2).getInt(), row.getColumn(3).getInt()},
             .tags = decode_tags(row.getColumn(4).getText()),
             .exact = row.getColumn(5).getInt() != 0,
             .rating_version = row.getColumn(6).getString(),
             .length = row.isColumnNull(7) ? std::nullopt : std::optional(row.getColumn(7).getInt()),
             .difficulty = row.isColumnNull(8) ? std::nullopt : std::optional(row.getColumn(8).getDouble()),
             .levels = 1});
    }
  });
}

void Store::in_snapshot(const std::function<void()>& action) const {
  connection_->read(action);
}

void Store::in_transaction(const std::function<void()>& action) {
  connection_->write(action);
}

void Store::check_soundness() const {
  connection_->check_soundness();
}

}  // namespace levelsmith::db
