#include <fmt/core.h>

#include <map>

#include "db/connection.hpp"
#include "db/level_rows.hpp"
#include "db/shelf.hpp"
#include "db/store.hpp"
#include "engine/rating/rater.hpp"

namespace levelsmith::db {
namespace {

/// Copies one snapshot of a database into another, in transactions short enough to share the target.
class Merger {
 public:
  Merger(Connection& source, Connection& target) : source_(source), target_(target) {}

  /// Without their checkpoints, which are true only once the levels are in.
  void begin_runs() {
    const auto runs = source_.read([&] {
      std::vector<Run> found;
      for (Rows row = source_.rows("SELECT id, recipe, arguments FROM runs ORDER BY id"); row.next();) {
        found.push_back(
            {.id = row[0].getInt64(), .recipe = row[1].getString(), .arguments = row[2].getString()});
      }
      return found;
    });
    target_.write([&] {
      for (const Run& run : runs) {
        target_.change("INSERT OR IGNORE INTO runs (recipe, arguments) VALUES (?, ?)", run.recipe,
                       run.arguments);
        run_in_target_[run.id] = target_.number("SELECT id FROM runs WHERE recipe = ?", run.recipe);
      }
    });
  }

  /// False once there are no more.
  bool copy_some_levels(std::optional<int> formula, MergeReport& report) {
    std::vector<Copy> copies = source_.read([&] { return next_copies(); });
    for (Copy& copy : copies) {
      if (!formula || Model::formula_of(copy.rated.rating.version) == formula) continue;
      rescale(rater_, copy.rated, Model{*formula});
      ++report.rescaled;
    }
    target_.write([&] {
      for (const Copy& copy : copies) {
        ++(store_level(target_, copy.rated, copy.run) ? report.added : report.duplicates);
        for (const Level& other : copy.other_sources) store_other_source(target_, copy.rated.id, other);
      }
      rank_lagging_shelves(target_, copies.size());
    });
    return !copies.empty();
  }

  void copy_checkpoints_and_packs(MergeReport& report) {
    target_.write([&] {
      copy_checkpoints();
      for (Rows pack = source_.rows("SELECT name, recipe, created_at FROM packs ORDER BY name");
           pack.next();) {
        copy_pack(pack, report);
      }
    });
  }

 private:
  struct Copy {
    RatedLevel rated;
    std::optional<RunId> run;
    std::vector<Level> other_sources;
  };

  std::vector<Copy> next_copies() {
    constexpr std::size_t most_cells = 1 << 20;
    std::vector<Copy> copies;
    std::size_t cells = 0;
    Rows row = source_.rows("SELECT seq, run FROM levels WHERE seq > ? ORDER BY seq LIMIT 10000", last_seq_);
    while (cells < most_cells && row.next()) {
      last_seq_ = row[0].getInt64();
      Copy& copy =
          copies.emplace_back(Copy{load_level(source_, last_seq_), run_in_target_[row[1].getInt64()]});
      cells += copy.rated.level.board.tiles.size();
      Rows other =
          source_.rows("SELECT name, author, source FROM other_sources WHERE level_id = ?", copy.rated.id);
      while (other.next()) {
        copy.other_sources.push_back(
            {.name = other[0].getString(), .author = other[1].getString(), .source = other[2].getString()});
      }
    }
    return copies;
  }

  /// Where both have a run, the one that has come further wins.
  void copy_checkpoints() {
    Rows run = source_.rows(
        "SELECT recipe, next_unit, progress, finished, commits, started_at, updated_at FROM runs");
    while (run.next()) {
      target_.change(
          "UPDATE runs SET next_unit = ?2, progress = ?3, finished = ?4, commits = max(commits + 1, ?5), "
          "started_at = ?6, updated_at = ?7 WHERE recipe = ?1 AND (next_unit, finished) < (?2, ?4)",
          run[0].getString(), run[1].getInt64(), run[2].getString(), run[3].getInt64(), run[4].getInt64(),
          run[5].getString(), run[6].getString());
    }
  }

  static std::vector<std::string> pack_ids(Connection& connection, const std::string& name) {
    std::vector<std::string> ids;
    Rows row = connection.rows(
        "SELECT id FROM pack_levels JOIN levels ON id = level_id WHERE pack = ? ORDER BY position", name);
    while (row.next()) ids.push_back(row[0].getString());
    return ids;
  }

  /// Another pack of the same name is kept too, and this one becomes "name-2".
  void copy_pack(const Rows& pack, MergeReport& report) {
    const std::string original = pack[0].getString();
    const std::vector<std::string> ids = pack_ids(source_, original);
    std::string name = original;
    for (int number = 2; target_.number("SELECT 1 FROM packs WHERE name = ?", name); ++number) {
      if (pack_ids(target_, name) == ids) return;
      name = fmt::format("{}-{}", original, number);
    }
    target_.change("INSERT INTO packs VALUES (?, ?, ?)", name, pack[1].getString(), pack[2].getString());
    int position = 0;
    for (const std::string& id : ids)
      target_.change("INSERT INTO pack_levels VALUES (?, ?, ?)", name, ++position, id);
    ++report.packs;
    if (name != original) report.renamed_packs.emplace_back(original, name);
  }

  Connection& source_;
  Connection& target_;
  std::map<RunId, std::optional<RunId>> run_in_target_;
  Seq last_seq_ = 0;
  Rater rater_;
};

}  // namespace

MergeReport Store::merge(const Store& source, const std::function<bool(const MergeReport&)>& go_on) {
  return source.connection_->read([&] {
    Merger merger(*source.connection_, *connection_);
    MergeReport report;
    merger.begin_runs();
    while (merger.copy_some_levels(formula(), report)) {
      if (!go_on(report)) return report;
    }
    merger.copy_checkpoints_and_packs(report);
    return report;
  });
}

}  // namespace levelsmith::db
