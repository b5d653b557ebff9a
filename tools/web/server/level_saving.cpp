// One level of the database, opened, marked and saved. Others may have changed it in between.
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "db/store.hpp"
#include "engine/core/error.hpp"
#include "engine/rating/rater.hpp"
#include "formats/write/level_file.hpp"
#include "web/server/level_json.hpp"
#include "web/server/routes.hpp"

namespace levelsmith::web {
namespace {

/// Unlike a `Board`, it does not depend on the order in which the pieces were drawn.
std::string stored_board(const Level& level) {
  return level.game != nullptr ? board_text(*level.game, level.board) : "";
}

struct MergedLevel {
  Level level;
  /// The page's names of the parts that both have changed.
  std::vector<std::string> conflicts;
};

/// The stored level, with each change that leads from `opened` to `mine`.
MergedLevel merge_edits(const Level& stored, const Level& opened, const Level& mine, bool mine_wins) {
  MergedLevel merged{stored};
  const auto takes_mine = [&](const char* name, const auto& part_of) {
    const auto [theirs, before, after] = std::tuple(part_of(stored), part_of(opened), part_of(mine));
    if (after == before || after == theirs) return false;
    if (theirs == before) return true;
    merged.conflicts.emplace_back(name);
    return mine_wins;
  };
  const auto merge = [&](const char* name, auto Level::* part) {
    if (takes_mine(name, std::mem_fn(part))) merged.level.*part = mine.*part;
  };
  merge("name", &Level::name);
  merge("author", &Level::author);
  merge("text", &Level::text);
  merge("notes", &Level::notes);
  merge("par", &Level::par);
  merge("requirements", &Level::required_tags);
  // Moves do not fit a mirrored or turned copy, so they go with their board.
  const auto board_and_moves = [](const Level& it) { return std::pair(stored_board(it), it.given_solution); };
  if (stored_board(stored) == stored_board(mine)) {
    merge("intended solution", &Level::given_solution);
  } else if (takes_mine("board", board_and_moves)) {
    merged.level.board = mine.board;
    merged.level.given_solution = mine.given_solution;
  }
  return merged;
}

/// `Store::find` would take a name too.
std::optional<RatedLevel> level_with_id(const db::Store& store, const std::string& id) {
  return store.contains(id) ? store.find(id) : std::nullopt;
}

}  // namespace

Json route::stored_level(const Call& call) {
  const std::string id = call.request.value("id", call.workbench.start_id);
  if (id.empty() || !std::filesystem::exists(call.workbench.database)) return {};
  const auto stored =
      level_with_id(db::Store(call.workbench.database, db::Access::read, call.workbench.catalog), id);
  if (!stored) return {};
  Json card = card_json(*stored);
  card["notes"] = stored->level.notes;
  return card;
}

Json route::mark(const Call& call) {
  const std::map<std::string, db::Decision> decisions{
      {"", db::Decision::none}, {"kept", db::Decision::kept}, {"rejected", db::Decision::rejected}};
  db::MarkChange change;
  if (call.request.contains("decision")) change.decision = decisions.at(call.text("decision"));
  if (call.request.contains("name")) change.name = call.text("name");
  if (call.request.contains("notes")) change.notes = call.text("notes");
  return db::Store(call.workbench.database, db::Access::write, call.workbench.catalog)
      .mark(std::vector{call.text("id")}, change);
}

Json route::save_stored(const Call& call) {
  const Level mine = playable_level_from(call.request.at("level"), call.workbench.catalog);
  const std::string id = level_id(*mine.game, mine.board);
  const Json origin = call.request.value("stored", Json::object());
  const std::string earlier_id = origin.value("id", "");
  // Of a level that was not opened as this one, all that is filled in is a change.
  const Level opened = earlier_id == id ? level_from(origin.at("level"), call.workbench.catalog) : Level{};
  const std::string winner = call.text("winner");

  db::Store store(call.workbench.database, db::Access::create, call.workbench.catalog);
  std::optional<Rating> rating;
  Json answer;
  // Leaves no answer if it needs the rating, which is too slow to be made while others wait to write.
  const auto save = [&] {
    std::optional<RatedLevel> stored = level_with_id(store, id);
    const bool is_new = !stored;
    MergedLevel merged =
        is_new ? MergedLevel{mine} : merge_edits(stored->level, opened, mine, winner == "mine");
    if (!merged.conflicts.empty() && winner.empty()) {
      answer = {{"id", id}, {"conflicts", merged.conflicts}};
      return;
    }
    const bool has_new_board = is_new || stored_board(merged.level) != stored_board(stored->level);
    if (has_new_board && !rating) return;
    const RatedLevel rated{id, std::move(merged.level), has_new_board ? *rating : stored->rating};
    if (is_new) store.insert({&rated, 1}, db::Twins::allow);
    store.replace(rated);
    // Two levels of one name could not be opened by it.
    const auto earlier = earlier_id != id ? level_with_id(store, earlier_id) : std::nullopt;
    if (earlier && !earlier->level.name.empty() && earlier->level.name == rated.level.name)
      store.mark(std::vector{earlier_id}, {.name = ""});
    answer = {{"id", id}, {"isNew", is_new}, {"level", level_json(store.get(id).level)}};
  };
  store.in_transaction(save);
  if (!answer.is_null()) return answer;
  rating = Rater().rate(mine, call.budget.started(), call.workbench.model);
  if (call.budget.stopped()) throw InputError("the rating was stopped, so the level was not stored");
  store.in_transaction(save);
  return answer;
}

}  // namespace levelsmith::web
