#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/common.hpp"
#include "cli/options/model.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/terminal.hpp"
#include "db/steady_writer.hpp"
#include "db/store.hpp"
#include "engine/core/text.hpp"
#include "engine/rating/rater.hpp"
#include "engine/search/any_win.hpp"
#include "engine/search/batch.hpp"

namespace levelsmith::cli {
namespace {

/// An estimate may replace an estimate by another version, but never a solution or exact counts.
bool would_lose_knowledge(const Rating& stored, const Rating& fresh) {
  const auto before = db::search_reach(stored);
  const auto after = db::search_reach(fresh);
  return stored.version == fresh.version ? after < before : after.first < before.first;
}

class RerateCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "Only levels that another version or model rated are taken, so after an interruption the same "
        "command does the rest. New weights for the current formula need no search. A level keeps its old "
        "rating if the budget is too small to learn as much "
        "as is already known. The filters are those of `query`.");
    add_db_option(usage, file_);
    add_stored_games(usage, catalog, file_);
    model_.add_to(usage);
    usage.flag("--all", all_, "Also take levels that this version has rated");
    add_filter_options(usage, filter_, catalog);
    add_status_option(usage, filter_);
    threads_.add_to(usage);
    budget_.add_to(usage);
    usage.example("rerate --db levels.db", "Bring a database to the current rating");
    usage.example("rerate --model studio.json", "Rate by the weights that `calibrate` fitted");
    usage.example("rerate --all --status over-budget --max-memory 8G", "Try the largest levels again");
  }

  ExitCode run(Usage& /*usage*/) override {
    const Model model = model_.model();
    Budget budget = budget_.budget();
    db::Store store(file_, db::Access::write, catalog);
    const db::Store reader(file_, db::Access::read, catalog);
    if (filter_.rejected == false) filter_.rejected.reset();
    if (!all_) filter_.not_rated_by = model.version;
    total_ = reader.count(filter_);

    budget.stop = &catch_interrupts();
    db::PagedMatches matches(reader, filter_);
    db::SteadyWriter writer([&](std::span<const RatedLevel> levels) { store.update_ratings(levels); });
    const Batch<Rater, RatedLevel, Rating> batch{
        .next = [&] { return matches.next(); },
        .work =
            [&](Rater& rater, const RatedLevel& stored, const Budget& share) {
              if (Rating known = stored.rating; !all_ && model.reweigh(*stored.level.game, known))
                return known;
              return rater.rate(stored.level, share, model, stored.rating.answer.moves);
            },
        .was_cut_short = [](const Rating& rating) { return !rating.metrics.exact; },
        .finish = [&](RatedLevel& stored, Rating& fresh) { finish(stored, fresh, writer); }};
    threads_.run([&] { batch.run(budget); });
    writer.flush();
    print_summary(model);
    return kept_ + over_budget_ > 0 ? ExitCode::failed : ExitCode::done;
  }

 private:
  void finish(RatedLevel& stored, Rating& fresh, db::SteadyWriter& writer) {
    if (!fresh.metrics.exact && was_interrupted()) return;
    if (would_lose_knowledge(stored.rating, fresh)) {
      ++kept_;
    } else {
      const auto band = [](const Rating& rating) {
        return rating.difficulty ? std::optional(band_of(*rating.difficulty)) : std::nullopt;
      };
      ++rerated_;
      changed_band_ += band(stored.rating) != band(fresh) ? 1 : 0;
      over_budget_ += fresh.answer.status == Status::over_budget ? 1 : 0;
      // A bound that was proved stays proved.
      if (is_unsettled(stored.rating.answer.status))
        fresh.answer = with_win(std::move(fresh.answer), {}, {stored.rating.answer.reached.lower_bound});
      stored.rating = std::move(fresh);
      writer.add(std::move(stored));
    }
    if (progress_.is_due()) {
      progress_.show(fmt::format("{} of {}", count_text(rerated_ + kept_), count_text(total_, "level")));
    }
  }

  void print_summary(const Model& model) const {
    const std::string file = terminal_safe(file_);
    const std::string version = terminal_safe(model.version);
    if (total_ == 0) {
      print_line(all_ ? fmt::format("{}: no level matches.", file)
                      : fmt::format("{}: nothing to bring to version {}.", file, version));
      return;
    }
    print_line(fmt::format("{}: {} rated by version {}; {} changed band.", file,
                           count_text(rerated_, "level"), version, count_text(changed_band_)));
    if (kept_ > 0)
      note(fmt::format("{} kept the old rating, which a larger search gave.", count_text(kept_, "level")));
    if (over_budget_ > 0) note(fmt::format("{} went over budget.", count_text(over_budget_, "level")));
    if (kept_ + over_budget_ > 0) note("Raise --max-states or --max-memory to rate them.");
    if (was_interrupted()) note(all_ ? "Interrupted." : "Interrupted; the same command rates the rest.");
  }

  std::string file_;
  bool all_ = false;
  Filter filter_;
  ModelOption model_{catalog};
  ThreadsOption threads_;
  BudgetOptions budget_;

  ProgressLine progress_;
  std::uint64_t total_ = 0;
  std::uint64_t rerated_ = 0;
  std::uint64_t changed_band_ = 0;
  std::uint64_t over_budget_ = 0;
  std::uint64_t kept_ = 0;
};

}  // namespace

std::unique_ptr<Command> make_rerate_command(Catalog& catalog) {
  return std::make_unique<RerateCommand>(catalog);
}

}  // namespace levelsmith::cli
