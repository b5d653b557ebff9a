#include "db/editions.hpp"

#include <fmt/core.h>

#include "engine/core/error.hpp"
#include "engine/core/random.hpp"
#include "formats/game_files.hpp"

namespace levelsmith::db {

std::optional<std::int64_t> edition_of(Connection& connection, const Game& game) {
  if (game.about().source.empty()) return std::nullopt;
  for (const auto& [edition, known] : connection.editions) {
    if (known == &game) return edition;
  }
  // A hash, so that it is the same in every database and after a rollback.
  std::uint64_t hash = 0;
  for (const char byte : game.about().source) hash = scramble(hash + 1 + static_cast<unsigned char>(byte));
  connection.editions[static_cast<std::int64_t>(hash)] = &game;
  return static_cast<std::int64_t>(hash);
}

std::optional<std::int64_t> store_edition(Connection& connection, const Game& game) {
  const std::optional<std::int64_t> edition = edition_of(connection, game);
  if (edition && connection.number("SELECT edition FROM games WHERE name = ? ORDER BY used DESC",
                                   game.name()) != edition) {
    connection.change(
        "INSERT INTO games VALUES (?, ?, (SELECT coalesce(max(used), 0) + 1 FROM games), ?) "
        "ON CONFLICT DO UPDATE SET used = excluded.used",
        edition, game.name(), game.about().source);
  }
  return edition;
}

const Game& load_edition(Connection& connection, std::int64_t edition) {
  if (const auto known = connection.editions.find(edition); known != connection.editions.end())
    return *known->second;
  Rows row = connection.rows("SELECT name, source FROM games WHERE edition = ?", edition);
  if (!row.next()) connection.fail("the database is corrupt: the source of a level's game is missing");
  try {
    const Game& game = game_from_source(row[1].getString(), row[0].getString(), connection.catalog());
    return *(connection.editions[edition] = &game);
  } catch (const InputError& error) {
    connection.fail(fmt::format("this levelsmith cannot read a game that it holds: {}", error.what()));
  }
}

void load_games(Connection& connection) {
  for (Rows row = connection.rows("SELECT edition, name FROM games ORDER BY used DESC"); row.next();) {
    try {
      if (connection.catalog().find(row[1].getText()) == nullptr) load_edition(connection, row[0].getInt64());
    } catch (const StorageError&) {
      // It is thrown again for that game's levels.
      continue;
    }
  }
}

void Store::keep_game(const Game& game) {
  if (!game.about().source.empty()) connection_->write([&] { store_edition(*connection_, game); });
}

std::vector<const Game*> Store::games_from_files() const {
  return connection_->read([&] {
    std::vector<const Game*> games;
    for (Rows row = connection_->rows("SELECT name FROM games GROUP BY name ORDER BY max(used) DESC");
         row.next();) {
      if (const Game* game = catalog().find(row[0].getText())) games.push_back(game);
    }
    return games;
  });
}

}  // namespace levelsmith::db
