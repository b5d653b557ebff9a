#include "db/marks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "db/level_rows.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/design/similarity/play_likeness.hpp"

namespace levelsmith::db {
namespace {

void check_mark(const MarkChange& change) {
  if (change.name && change.name->find_first_of("\r\n") != std::string::npos)
    throw InputError("a name is one line");
  for (const std::string& label : change.labels) {
    if (label.empty() || label.find_first_of(" \t\r\n,") != std::string::npos)
      throw InputError(fmt::format("a label is one word, not '{}'", terminal_safe(label)));
  }
}

void mark_level(Connection& connection, const std::string& id, const MarkChange& change) {
  if (change.clears) {
    connection.change("DELETE FROM marks WHERE level_id = ?", id);
    connection.change("DELETE FROM labels WHERE level_id = ?", id);
  }
  connection.change("INSERT OR IGNORE INTO marks VALUES (?, NULL)", id);
  if (change.decision) {
    connection.change("UPDATE marks SET decision = nullif(?, '') WHERE level_id = ?",
                      name_of(*change.decision), id);
  }
  if (change.name)
    connection.change("UPDATE levels SET name = nullif(?, '') WHERE id = ?", trimmed(*change.name), id);
  if (change.notes)
    connection.change("UPDATE levels SET notes = nullif(?, '') WHERE id = ?", trimmed(*change.notes), id);
  if (change.text)
    connection.change("UPDATE levels SET text = nullif(?, '') WHERE id = ?", trimmed(*change.text), id);
  for (const std::string& label : change.removed_labels)
    connection.change("DELETE FROM labels WHERE level_id = ? AND label = ?", id, folded(label));
  for (const std::string& label : change.labels)
    connection.change("INSERT OR IGNORE INTO labels VALUES (?, ?)", id, folded(label));
}

}  // namespace

void RejectedLevels::add_those_of(Connection& connection) {
  Rows row = connection.rows(
      "SELECT seq, id, decision = 'kept' FROM marks CROSS JOIN levels ON id = level_id WHERE decision IS NOT "
      "NULL");
  while (row.next()) {
    if (row[2].getInt() != 0) {
      kept_.insert(row[1].getString());
    } else if (!kept_.contains(row[1].getString())) {
      const auto [id, level, rating] = load_level(connection, row[0].getInt64());
      rejected_.push_back({id, level.game, Route(rating.answer.moves), Layout(*level.game, level.board, 0)});
    }
  }
}

bool RejectedLevels::rules_out(const RatedLevel& rated) const {
  if (rejected_.empty() || kept_.contains(rated.id)) return false;
  const Fingerprint fingerprint(*rated.level.game, rated.level.board, rated.rating.answer.moves);
  return std::ranges::any_of(rejected_, [&](const Rejected& other) {
    return other.id == rated.id ||
           (other.game->name() == rated.level.game->name() &&
            fingerprint.likeness(other.route, other.layout, near_twin_likeness) > near_twin_likeness);
  });
}

bool may_store(Connection& connection, const RejectedLevels& rejected, const RatedLevel& rated) {
  return !rejected.rules_out(rated) || connection.number("SELECT 1 FROM levels WHERE id = ?", rated.id);
}

std::vector<std::string> Store::mark(std::span<const std::string> ids_or_names, const MarkChange& change) {
  check_mark(change);
  std::vector<std::string> ids;
  connection_->write([&] {
    for (const std::string& wanted : ids_or_names)
      ids.push_back(load_level(*connection_, require_level(*connection_, wanted)).id);
    for (const std::string& id : ids) mark_level(*connection_, id, change);
  });
  return ids;
}

Marks Store::marks_of(std::string_view id) const {
  return connection_->read([&] {
    Marks marks;
    if (const auto kept = connection_->number(
            "SELECT decision = 'kept' FROM marks WHERE level_id = ? AND decision IS NOT NULL", id)) {
      marks.decision = *kept != 0 ? Decision::kept : Decision::rejected;
    }
    for (Rows row = connection_->rows("SELECT label FROM labels WHERE level_id = ? ORDER BY label", id);
         row.next();)
      marks.labels.push_back(row[0].getString());
    return marks;
  });
}

}  // namespace levelsmith::db
