#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "cli/commands/commands.hpp"
#include "cli/options/common.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/terminal.hpp"
#include "db/store.hpp"
#include "engine/core/text.hpp"
#include "engine/rating/model.hpp"

namespace levelsmith::cli {
namespace {

class MergeCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "Levels that are already there are not added again, but keep both of their sources. Runs and packs "
        "come "
        "along; a different pack of the same name gets a number. Merging twice changes nothing, so a merge "
        "that was "
        "interrupted can simply be repeated.");
    usage.list("SOURCE", sources_, path(), "The databases to copy from; they are left as they are")
        .required();
    add_db_option(usage, file_, "The database to add to; it is made if it is missing");
    usage.example("merge shards/*.db --db levels.db", "Join the shards of a cluster run");
  }

  ExitCode run(Usage& /*usage*/) override {
    std::erase_if(sources_, [this](const std::string& source) { return skip_if_target(source); });
    // A bad source is found before the target is touched.
    for (const std::string& source : sources_) db::Store(source, db::Access::read, catalog).check_soundness();

    catch_interrupts();
    db::Store target(file_, db::Access::create, catalog);
    for (const std::string& source : sources_) {
      if (!was_interrupted()) merge_one(target, source);
    }
    print_line(fmt::format("{} holds {}.", terminal_safe(file_), count_text(target.count(), "level")));
    if (was_interrupted()) {
      note("Interrupted; the same command merges the rest.");
    } else {
      warn_of_mixed_ratings(target);
    }
    return ExitCode::done;
  }

  [[nodiscard]] ExitCode exit_code_on_closed_pipe() const override { return ExitCode::failed; }

 private:
  /// As in `merge *.db --db all.db`, run a second time.
  [[nodiscard]] bool skip_if_target(const std::string& source) const {
    std::error_code ignored;
    if (!std::filesystem::equivalent(source, file_, ignored)) return false;
    note(fmt::format("{}: skipped, as it is the target", terminal_safe(source)));
    return true;
  }

  static void merge_one(db::Store& target, const std::string& file) {
    const db::Store source(file, db::Access::read, target.catalog());
    const std::string name = terminal_safe(file);
    const std::string total = count_text(source.count({.rejected = std::nullopt}), "level");
    ProgressLine progress;
    const db::MergeReport report = target.merge(source, [&](const db::MergeReport& so_far) {
      progress.show(fmt::format("{}: {} of {}", name, count_text(so_far.added + so_far.duplicates), total));
      return !was_interrupted();
    });
    print_line(
        fmt::format("{}: {} added, {} dropped{}", name, count_text(report.added, "level"),
                    count_text(report.duplicates, "duplicate"),
                    report.packs > 0 ? fmt::format(", {} added", count_text(report.packs, "pack")) : ""));
    if (report.rescaled > 0) {
      note(fmt::format(
          "{}: {} rated anew by formula {}, the target's; `rerate` moves a database to formula {}", name,
          count_text(report.rescaled, "level"), *target.formula(), Model::latest_formula));
    }
    if (report.twins > 0)
      note(fmt::format("{}: left out {} of rejected levels", name, count_text(report.twins, "near twin")));
    for (const auto& [old_name, new_name] : report.renamed_packs) {
      note(fmt::format("{}: its pack '{}' is now '{}', as that name was taken", name, terminal_safe(old_name),
                       terminal_safe(new_name)));
    }
    if (source.latest_unfinished_run()) {
      note(fmt::format("{}: it has an unfinished run; after `generate --resume`, merge it again", name));
    }
  }

  static void warn_of_mixed_ratings(const db::Store& target) {
    std::set<std::string> versions;
    target.tally({}, [&](const Tally& tally) { versions.insert(tally.rating_version); });
    if (versions.size() > 1)
      note("The levels were rated by different versions; `rerate` puts them on one scale.");
  }

  std::vector<std::string> sources_;
  std::string file_;
};

}  // namespace

std::unique_ptr<Command> make_merge_command(Catalog& catalog) {
  return std::make_unique<MergeCommand>(catalog);
}

}  // namespace levelsmith::cli
