#include "db/connection.hpp"
#include "db/level_rows.hpp"
#include "db/marks.hpp"
#include "db/store.hpp"

namespace levelsmith::db {
namespace {

template <class... Values>
std::vector<Run> runs_where(Connection& connection, const std::string& clauses, const Values&... values) {
  return connection.read([&] {
    const std::string sql = "SELECT id, recipe, arguments, next_unit, progress, finished, commits FROM runs ";
    std::vector<Run> runs;
    for (Rows row = connection.rows(sql + clauses, values...); row.next();) {
      runs.push_back({.id = row[0].getInt64(),
                      .recipe = row[1].getString(),
                      .options = row[2].getString(),
                      .checkpoint = {.next_unit = static_cast<std::uint64_t>(row[3].getInt64()),
                                     .progress = row[4].getString(),
                                     .finished = row[5].getInt() != 0},
                      .commits = row[6].getInt64()});
    }
    return runs;
  });
}

std::optional<Run> first_run(const std::vector<Run>& runs) {
  return runs.empty() ? std::nullopt : std::optional(runs.front());
}

void take_back_level(Connection& connection, RunId run, const std::string& id) {
  connection.change(
      "DELETE FROM levels WHERE id = ?1 AND run = ?2 AND NOT EXISTS (SELECT 1 FROM pack_levels WHERE "
      "level_id = ?1) "
      "AND NOT EXISTS (SELECT 1 FROM other_sources WHERE level_id = ?1) "
      "AND NOT EXISTS (SELECT 1 FROM marks WHERE level_id = ?1)",
      id, run);
  connection.change("UPDATE levels SET run = NULL WHERE id = ? AND run = ?", id, run);
}

}  // namespace

Run Store::begin_run(std::string_view recipe, std::string_view options) {
  Run run;
  connection_->write([&] {
    connection_->change("INSERT OR IGNORE INTO runs (recipe, arguments) VALUES (?, ?)", recipe, options);
    run = runs_where(*connection_, "WHERE recipe = ?", recipe).at(0);
  });
  return run;
}

std::optional<Run> Store::latest_run() const {
  return first_run(runs_where(*connection_, "ORDER BY updated_at DESC, id DESC LIMIT 1"));
}

std::optional<Run> Store::latest_unfinished_run() const {
  return first_run(runs_where(*connection_, "WHERE NOT finished ORDER BY updated_at DESC, id DESC LIMIT 1"));
}

std::vector<Run> Store::runs() const {
  return runs_where(*connection_, "ORDER BY id");
}

std::vector<bool> Store::commit(Run& run, std::span<const RatedLevel> levels,
                                std::span<const std::string> removed_ids,
                                const std::function<Checkpoint(const std::vector<bool>&)>& checkpoint) {
  std::vector<bool> was_new;
  Checkpoint reached;
  connection_->write([&] {
    if (connection_->number("SELECT commits FROM runs WHERE id = ?", run.id) != run.commits) {
      connection_->fail("another process is working on the same run; give each its own --seed or --shard");
    }
    for (const std::string& id : removed_ids) take_back_level(*connection_, run.id, id);
    const RejectedLevels rejected(*connection_);
    for (const RatedLevel& level : levels)
      was_new.push_back(may_store(*connection_, rejected, level) && store_level(*connection_, level, run.id));
    reached = checkpoint(was_new);
    connection_->change(
        "UPDATE runs SET next_unit = ?, progress = ?, finished = ?, commits = commits + 1, "
        "updated_at = strftime('%Y-%m-%d %H:%M:%f', 'now') WHERE id = ?",
        reached.next_unit, reached.progress, reached.finished, run.id);
  });
  run.checkpoint = std::move(reached);
  ++run.commits;
  return was_new;
}

}  // namespace levelsmith::db
