#include <fmt/core.h>

#include "db/editions.hpp"
#include "db/level_rows.hpp"
#include "db/pack_rows.hpp"
#include "db/selection.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "formats/write/level_file.hpp"
#include "options/record.hpp"
#include "output/arranging/lock_file.hpp"

namespace levelsmith::db {
namespace {

/// The words have columns of their own, so that a trigger can pass a `mark` on to the packs.
std::string text_without_words(Level level) {
  level.name = level.author = level.notes = level.text = "";
  return level_text(level);
}

/// The rating is the stored level's, which is the same for a mirrored or turned copy but for its moves.
PackPlace load_pack_place(Connection& connection, const Rows& row) {
  PackPlace place{load_level(connection, row[0].getInt64()),
                  row[1].getString(),
                  row[2].getString(),
                  row[3].getString(),
                  row[4].getString(),
                  row[5].getInt() != 0};
  Level& level = place.rated.level;
  const Game* edition = row[11].isNull() ? level.game : &load_edition(connection, row[11].getInt64());
  if (const std::string own = row[6].getString();
      !own.empty() && (edition != level.game || own != text_without_words(level))) {
    const Level stored = std::exchange(level, level_from_text(own, connection.catalog(), edition));
    level.source = stored.source;
    if (level.board != stored.board)
      place.rated.rating.answer.moves =
          level.game->notation().read_moves(level.board, row[10].getText()).moves;
  }
  level.name = row[7].getString();
  level.author = row[8].getString();
  level.notes = row[9].getString();
  level.text = row[12].getString();
  return place;
}

SavedPack load_pack(Connection& connection, std::string_view name) try {
  Rows head = connection.rows(
      "SELECT identity, title, choice, recipe, swapped_out, recipe_file, locks, next_lock, revision, theme "
      "FROM packs WHERE name = ?",
      name);
  head.next();
  const auto json = [&](int column) { return Json::parse(head[column].getString()); };
  SavedPack saved{.name = std::string(name),
                  .pack = {.identity = head[0].getString(),
                           .title = head[1].getString(),
                           .choice = choice_from(json(2), connection.catalog()),
                           .recipe = recipe_from(json(3), connection.catalog()),
                           .set_aside = json(4).get<std::set<std::string>>(),
                           .theme = theme_from(json(9))},
                  .recipe_file = head[5].getString(),
                  .locks = json(6).get<std::vector<std::string>>(),
                  .next_lock = head[7].getString(),
                  .revision = head[8].getInt64()};
  Rows row = connection.rows(
      "SELECT seq, world, date, origin, pin, by_hand, own_level, own_name, own_author, own_notes, "
      "own_solution, own_edition, own_text "
      "FROM pack_levels CROSS JOIN levels ON id = level_id WHERE pack = ? ORDER BY position",
      name);
  while (row.next()) saved.pack.places.push_back(load_pack_place(connection, row));
  title_all_worlds(saved.pack.places);
  return saved;
} catch (const Json::exception&) {
  connection.fail(fmt::format("the pack '{}' is corrupt", terminal_safe(name)));
}

/// Returns the new revision.
std::int64_t store_pack_head(Connection& connection, const SavedPack& saved) {
  using options::json_text;
  const Arrangement& pack = saved.pack;
  connection.change(
      "INSERT INTO packs (name) VALUES (?) ON CONFLICT DO UPDATE SET created_at = datetime('now')",
      saved.name);
  for (const Game* game : pack.chosen_games()) store_edition(connection, *game);
  connection.change(
      "UPDATE packs SET identity = ?, title = ?, choice = ?, recipe = ?, swapped_out = ?, recipe_file = ?, "
      "locks = ?, next_lock = ?, theme = ?, revision = random() | 1 WHERE name = ?",
      pack.identity, pack.title, json_text(choice_record(pack.choice)), json_text(recipe_record(pack.recipe)),
      json_text(pack.set_aside), saved.recipe_file, json_text(saved.locks), saved.next_lock,
      json_text(theme_record(pack.theme)), saved.name);
  return connection.number("SELECT revision FROM packs WHERE name = ?", saved.name).value_or(0);
}

}  // namespace

void store_pack_place(Connection& connection, std::string_view pack, std::int64_t position,
                      const PackPlace& place) {
  const auto& [id, level, rating] = place.rated;
  connection.change(
      "INSERT OR REPLACE INTO pack_levels (pack, position, level_id, world, date, origin, pin, by_hand, "
      "own_level, own_name, own_author, own_notes, own_text, own_solution, own_edition) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      pack, position, id, place.world, place.date, place.origin, place.pin, place.by_hand,
      text_without_words(level), level.name, level.author, level.notes, level.text,
      level.game->notation().write_moves(level.board, rating.answer.moves),
      store_edition(connection, *level.game));
}

bool Store::save_pack(SavedPack& saved) {
  bool is_current = false;
  connection_->write([&] {
    is_current = connection_->number("SELECT revision FROM packs WHERE name = ?", saved.name).value_or(0) ==
                 saved.revision;
    if (!is_current) return;
    for (const PackPlace& place : saved.pack.places) {
      if (!connection_->number(
              "SELECT 1 FROM pack_levels INDEXED BY pack_levels_by_level CROSS JOIN levels ON id = level_id "
              "WHERE level_id = ? AND pack = ?",
              place.rated.id, saved.name))
        store_level(*connection_, place.rated, std::nullopt);
    }
    connection_->change("DELETE FROM pack_levels WHERE pack = ?", saved.name);
    saved.revision = store_pack_head(*connection_, saved);
    std::int64_t position = 0;
    for (const PackPlace& place : saved.pack.places)
      store_pack_place(*connection_, saved.name, ++position, place);
  });
  return is_current;
}

SavedPack Store::pack(std::string_view name) const {
  return connection_->read([&] {
    require_pack(*connection_, name);
    return load_pack(*connection_, name);
  });
}

std::optional<SavedPack> Store::find_pack(std::string_view name) const {
  return connection_->read([&] { return has_pack(name) ? std::optional(pack(name)) : std::nullopt; });
}

void Store::rename_pack(std::string_view name, std::string_view new_name) {
  require_pack_name(new_name);
  connection_->write([&] {
    require_pack(*connection_, name);
    if (name == new_name) return;
    if (has_pack(new_name)) throw InputError("there is a pack of that name already");
    connection_->change("PRAGMA defer_foreign_keys = ON");
    connection_->change("UPDATE packs SET name = ?2 WHERE name = ?1", name, new_name);
    connection_->change("UPDATE pack_levels SET pack = ?2 WHERE pack = ?1", name, new_name);
    connection_->change(
        "UPDATE packs SET choice = json_replace(choice, path, ?2), revision = random() | 1 FROM (SELECT name "
        "AS "
        "user, fullkey AS path FROM packs, json_each(choice, '$.exclude') WHERE value = ?1) WHERE name = "
        "user",
        name, new_name);
  });
}

void Store::delete_pack(std::string_view name) {
  connection_->write([&] {
    require_pack(*connection_, name);
    connection_->change("DELETE FROM packs WHERE name = ?", name);
  });
}

std::vector<PackSummary> Store::packs() const {
  return connection_->read([&] {
    Rows row = connection_->rows(
        "SELECT name, (SELECT count(*) FROM pack_levels JOIN levels ON id = level_id WHERE pack = "
        "packs.name), "
        "identity, choice, recipe_file, created_at FROM packs ORDER BY name");
    std::vector<PackSummary> found;
    while (row.next()) {
      found.push_back({row[0].getString(), static_cast<std::uint64_t>(row[1].getInt64()), row[2].getString(),
                       row[3].getString(), row[4].getString(), row[5].getString()});
    }
    return found;
  });
}

bool Store::has_pack(std::string_view name) const {
  return connection_->read(
      [&] { return connection_->number("SELECT 1 FROM packs WHERE name = ?", name).has_value(); });
}

std::string Store::free_identity(const std::string& wanted) const {
  return connection_->read([&] {
    std::string identity = wanted;
    for (int number = 2; connection_->number("SELECT 1 FROM packs WHERE identity = ?", identity); ++number)
      identity = fmt::format("{}-{}", wanted, number);
    return identity;
  });
}

std::vector<std::string> Store::deleted_from_pack(std::string_view name) const {
  return connection_->read([&] {
    Rows row = connection_->rows(
        "SELECT level_id FROM pack_levels WHERE pack = ? AND level_id NOT IN (SELECT id FROM levels) "
        "ORDER BY position",
        name);
    std::vector<std::string> ids;
    while (row.next()) ids.push_back(row[0].getString());
    return ids;
  });
}

void require_pack_name(std::string_view name) {
  if (name.empty() || trimmed(name) != name || name.find(',') != std::string_view::npos)
    throw InputError(
        "a pack's name cannot be empty, hold a comma, or start or end with a blank; its title can");
}

}  // namespace levelsmith::db
