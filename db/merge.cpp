#include <fmt/core.h>

#include <map>

#include "db/connection.hpp"
#include "db/level_rows.hpp"
#include "db/marks.hpp"
#include "db/store.hpp"
#include "engine/rating/rater.hpp"

namespace levelsmith::db {
namespace {

/// Copies one snapshot of a database into another, in transactions short enough to share the target.
class Merger {
 public:
  Merger(Connection& source, Connection& target)
      : source_(source), target_(target), rejected_(target.read([&] { return RejectedLevels(target); })) {
    rejected_.add_those_of(source);
  }

  /// Without their checkpoints, which are true only once the levels are in.
  void begin_runs() {
    const auto runs = source_.read([&] {
      std::vector<Run> found;
      for (Rows row = source_.rows("SELECT id, recipe, arguments FROM runs ORDER BY id"); row.next();) {
        found.push_back(
            {.id = row[0].getInt64(), .recipe = row[1].getString(), .options = row[2].getString()});
      }
      return found;
    });
    target_.write([&] {
      for (const Run& run : runs) {
        target_.change("INSERT OR IGNORE INTO runs (recipe, arguments) VALUES (?, ?)", run.recipe,
                       run.options);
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
        if (!copy.is_curated && !may_store(target_, rejected_, copy.rated)) {
          ++report.twins;
          continue;
        }
        ++(store_level(target_, copy.rated, copy.run) ? report.added : report.duplicates);
        for (const Level& other : copy.other_sources) store_other_source(target_, copy.rated.id, other);
        if (copy.is_curated) copy_marks(copy.rated.id);
      }
    });
    return !copies.empty();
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

 private:
  struct Copy {
    RatedLevel rated;
    std::optional<RunId> run;
    /// It is marked or in a pack, so it comes along even as a twin.
    bool is_curated = false;
    std::vector<Level> other_sources;
  };

  std::vector<Copy> next_copies() {
    constexpr std::size_t most_cells = 1 << 20;
    std::vector<Copy> copies;
    std::size_t cells = 0;
    Rows row = source_.rows(
        "SELECT seq, run, id IN (SELECT level_id FROM marks) OR id IN (SELECT level_id FROM pack_levels) "
        "FROM levels WHERE seq > ? ORDER BY seq LIMIT 10000",
        last_seq_);
    while (cells < most_cells && row.next()) {
      last_seq_ = row[0].getInt64();
      Copy& copy = copies.emplace_back(
          Copy{load_level(source_, last_seq_), run_in_target_[row[1].getInt64()], row[2].getInt() != 0});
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

  /// The target's own decision stands.
  void copy_marks(const std::string& id) {
    for (Rows mark = source_.rows("SELECT decision FROM marks WHERE level_id = ?", id); mark.next();) {
      target_.change(
          "INSERT INTO marks VALUES (?, nullif(?, '')) ON CONFLICT DO UPDATE "
          "SET decision = coalesce(decision, excluded.decision)",
          id, mark[0].getString());
    }
    for (Rows label = source_.rows("SELECT label FROM labels WHERE level_id = ?", id); label.next();)
      target_.change("INSERT OR IGNORE INTO labels VALUES (?, ?)", id, label[0].getString());
  }

  Connection& source_;
  Connection& target_;
  RejectedLevels rejected_;
  std::map<RunId, std::optional<RunId>> run_in_target_;
  Seq last_seq_ = 0;
  Rater rater_;
};

/// Another pack of the same name is kept too, and this one becomes "name-2". Empty if it is there already.
std::optional<std::string> name_in_target(const Store& target, const std::string& original,
                                          const Arrangement& pack) {
  std::string name = original;
  for (int number = 2; target.has_pack(name); ++number) {
    if (target.pack(name).pack.has_places_of(pack)) return std::nullopt;
    name = fmt::format("{}-{}", original, number);
  }
  return name;
}

}  // namespace

MergeReport Store::merge(const Store& source, const std::function<bool(const MergeReport&)>& go_on) {
  return source.connection_->read([&] {
    Merger merger(*source.connection_, *connection_);
    MergeReport report;
    for (const Game* game : source.games_from_files()) keep_game(*game);
    merger.begin_runs();
    while (merger.copy_some_levels(formula(), report)) {
      if (!go_on(report)) return report;
    }
    connection_->write([&] {
      merger.copy_checkpoints();
      for (const PackSummary& summary : source.packs()) {
        SavedPack saved = source.pack(summary.name);
        const std::optional<std::string> name = name_in_target(*this, summary.name, saved.pack);
        if (!name) continue;
        saved.name = *name;
        saved.revision = 0;
        if (!saved.recipe_file.empty())
          saved.recipe_file =
              (source.folder() / saved.recipe_file).lexically_normal().lexically_proximate(folder());
        static_cast<void>(save_pack(saved));
        connection_->change("UPDATE packs SET created_at = ? WHERE name = ?", summary.created_at, *name);
        ++report.packs;
        if (*name != summary.name) report.renamed_packs.emplace_back(summary.name, *name);
      }
    });
    return report;
  });
}

}  // namespace levelsmith::db
