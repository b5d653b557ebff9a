#include <fmt/core.h>

#include "db/connection.hpp"
#include "db/level_rows.hpp"
#include "db/selection.hpp"
#include "db/store.hpp"

namespace levelsmith::db {

void Store::save_pack(std::string_view name, const PackRecord& pack) {
  connection_->write([&] {
    connection_->change("DELETE FROM packs WHERE name = ?", name);
    connection_->change("INSERT INTO packs (name, recipe, title, lock, swapped_out) VALUES (?, ?, ?, ?, ?)",
                        name, pack.options, pack.title, pack.lock, encode_tags(pack.swapped_out));
    int position = 0;
    for (const auto& [id, world, date, options] : pack.entries) {
      if (!contains(id)) connection_->fail(fmt::format("level {} of the pack is not stored", id));
      connection_->change("INSERT INTO pack_levels VALUES (?, ?, ?, ?, ?, ?)", name, ++position, id, world,
                          date, options);
    }
  });
}

PackRecord Store::pack_record(std::string_view name) const {
  return connection_->read([&] {
    require_pack(*connection_, name);
    Rows head = connection_->rows("SELECT recipe, title, lock, swapped_out FROM packs WHERE name = ?", name);
    head.next();
    PackRecord pack{
        {}, head[0].getString(), head[1].getString(), head[2].getString(), decode_tags(head[3].getText())};
    Rows row = connection_->rows(
        "SELECT id, world, date, options FROM pack_levels CROSS JOIN levels ON id = level_id WHERE pack = ? "
        "ORDER BY position",
        name);
    while (row.next())
      pack.entries.push_back(
          {row[0].getString(), row[1].getString(), row[2].getString(), row[3].getString()});
    return pack;
  });
}

std::vector<PackSummary> Store::packs() const {
  return connection_->read([&] {
    Rows row = connection_->rows(
        "SELECT name, (SELECT count(*) FROM pack_levels JOIN levels ON id = level_id WHERE pack = "
        "packs.name), "
        "recipe, created_at FROM packs ORDER BY name");
    std::vector<PackSummary> found;
    while (row.next()) {
      found.push_back({.name = row[0].getString(),
                       .levels = static_cast<std::uint64_t>(row[1].getInt64()),
                       .options = row[2].getString(),
                       .created_at = row[3].getString()});
    }
    return found;
  });
}

bool Store::has_pack(std::string_view name) const {
  return connection_->read(
      [&] { return connection_->number("SELECT 1 FROM packs WHERE name = ?", name).has_value(); });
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

}  // namespace levelsmith::db
