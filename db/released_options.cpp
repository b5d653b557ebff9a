// Schemas 1 and 3 kept options as they were typed, and a recipe's boards only in a copy of its lock file.
#include <fmt/core.h>

#include <algorithm>

#include "db/level_rows.hpp"
#include "db/pack_rows.hpp"
#include "engine/core/error.hpp"
#include "engine/search/solver.hpp"
#include "options/record.hpp"
#include "options/run_options.hpp"
#include "output/arranging/lock_file.hpp"

namespace levelsmith::db {
namespace {

/// Options that cannot be read, as of a game that this program lacks, must not keep the database shut. They
/// stay as they were, and fail when they are used.
std::string record_of_values(const Json& typed, const std::function<Json()>& read) {
  try {
    return options::json_text(read());
  } catch (const InputError&) {
    return options::json_text(typed);
  }
}

void upgrade_released_runs(Connection& connection) {
  for (Rows row = connection.rows("SELECT id, arguments FROM runs WHERE json_valid(arguments)");
       row.next();) {
    const Json arguments = Json::parse(row[1].getString());
    Json typed = Json::object();
    for (const auto& [name, values] : arguments.items())
      typed[name.substr(std::min(name.find_first_not_of('-'), name.size()))] = values;
    const std::string record = record_of_values(typed, [&] {
      options::Usage usage;
      options::RunOptions run;
      add_run_options(usage, run, connection.catalog());
      set_fields(usage, typed);
      return run_options_record(run);
    });
    connection.change("UPDATE runs SET arguments = ? WHERE id = ?", record, row[0].getInt64());
  }
}

/// The lock's board may be a mirrored or turned copy of the stored one.
void take_locked_board(RatedLevel& rated, const Level& locked) {
  const Level stored = std::exchange(rated.level, locked);
  rated.level.name = stored.name;
  rated.level.notes = stored.notes;
  if (locked.board != stored.board) rated.rating.answer = Solver().solve(*locked.game, locked.board, {});
}

void upgrade_released_places(Connection& connection, const std::string& name, const Arrangement& lock) {
  std::vector<std::pair<std::int64_t, PackPlace>> places;
  for (Rows row =
           connection.rows("SELECT position, seq, world, date, options FROM pack_levels CROSS JOIN levels "
                           "ON id = level_id WHERE pack = ?",
                           name);
       row.next();) {
    PackPlace place{load_level(connection, row[1].getInt64()), row[2].getString(), row[3].getString()};
    if (const std::vector<RecipeWorld>& worlds = lock.recipe.worlds; !worlds.empty()) {
      const auto locked =
          std::ranges::find(lock.places, place.rated.id, [](const auto& it) { return it.rated.id; });
      if (locked != lock.places.end()) take_locked_board(place.rated, locked->rated.level);
      // A world that was made or renamed in the workbench kept the options of the one that it came from.
      const Filter filter =
          choice_from(released_options_record(row[4].getText()), connection.catalog()).filter;
      const auto world = std::ranges::max_element(worlds, {}, [&](const RecipeWorld& it) {
        return std::tuple(it.title == place.world, it.choice.filter == filter,
                          locked != lock.places.end() && it.title == locked->world);
      });
      place.origin = world->title;
      place.by_hand = locked == lock.places.end() || locked->world != place.origin;
    }
    places.emplace_back(row[0].getInt64(), std::move(place));
  }
  for (const auto& [position, place] : places) store_pack_place(connection, name, position, place);
}

void upgrade_released_pack(Connection& connection, const std::string& name, const std::string& options,
                           const std::string& text) {
  const Json typed = text.empty() ? released_options_record(options) : Json::object();
  const Arrangement lock = parse_lock(text, "the saved pack's copy of the lock file", connection.catalog());
  // Released pages kept progress under the title, which the first pack to have it goes on with.
  connection.change(
      "UPDATE packs SET choice = ?1, recipe = json_set(?2, '$.title', iif(lock = '', '', title)), "
      "locks = iif(lock = '', '[]', json_array(lock)), "
      "identity = iif(title = '' OR title IN (SELECT identity FROM packs), name, title) WHERE name = ?3",
      record_of_values(typed, [&] { return choice_record(choice_from(typed, connection.catalog())); }),
      options::json_text(recipe_record(lock.recipe)), name);
  upgrade_released_places(connection, name, lock);
}

}  // namespace

void upgrade_released_options(Connection& connection) {
  upgrade_released_runs(connection);
  for (Rows row = connection.rows("SELECT name, typed, lock FROM packs ORDER BY rowid"); row.next();)
    upgrade_released_pack(connection, row[0].getString(), row[1].getString(), row[2].getString());
  connection.change("ALTER TABLE packs DROP COLUMN typed");
  connection.change("ALTER TABLE packs DROP COLUMN lock");
  connection.change("ALTER TABLE pack_levels DROP COLUMN options");
}

}  // namespace levelsmith::db
