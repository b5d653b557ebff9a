#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/common.hpp"
#include "cli/options/level_input.hpp"
#include "cli/options/model.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/terminal.hpp"
#include "db/steady_writer.hpp"
#include "db/store.hpp"
#include "engine/core/text.hpp"
#include "engine/rating/rater.hpp"
#include "engine/search/batch.hpp"
#include "formats/write/records.hpp"

namespace levelsmith::cli {
namespace {

struct Arrival {
  Entry entry;
  /// Empty for a level that is invalid.
  std::string id;
  /// Spares the search when an import is repeated.
  std::optional<Rating> stored_rating;
  /// For a search to improve on, where that rating will not do.
  Moves stored_win;
};

class ImportCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "A level that is already stored, even mirrored or turned, is not added again but keeps both "
        "sources, so an import that was interrupted can simply be repeated. Unsolvable, solvable and "
        "over-budget "
        "levels are stored with that status. Invalid ones are reported and left out.");
    input_.add_to(usage);
    add_db_option(usage, file_, "The database to add to; it is made if it is missing");
    add_format_option(usage, format_, {"text", "jsonl"});
    model_option_.add_to(usage);
    threads_.add_to(usage);
    budget_.add_to(usage);
    usage.example("import levels/ --db levels.db", "Rate and store every level in a folder");
  }

  ExitCode run(Usage& /*usage*/) override {
    model_ = model_option_.model_for(file_);
    Budget budget = budget_.budget();
    budget.stop = &catch_interrupts();
    LevelInput input = input_.open();
    db::SteadyWriter writer([this](std::span<const RatedLevel> levels) { insert(levels); });
    const Batch<Rater, Arrival, Rating> batch{
        .next = [&] { return receive(input); },
        .work = [this](Rater& rater, const Arrival& arrival,
                       const Budget& share) { return rate(rater, arrival, share); },
        .was_cut_short = is_cut_short,
        .finish = [&](Arrival& arrival, Rating& rating) { finish(arrival, rating, writer); }};
    threads_.run([&] { batch.run(budget); });
    writer.flush();
    print_summary();
    if (invalid_ > 0) return ExitCode::bad_input;
    return over_budget_ > 0 ? ExitCode::failed : ExitCode::done;
  }

  /// The import stopped part of the way.
  [[nodiscard]] ExitCode exit_code_on_closed_pipe() const override { return ExitCode::failed; }

 private:
  std::optional<Arrival> receive(LevelInput& input) {
    std::optional<Entry> entry = input.next();
    if (!entry) return std::nullopt;
    Arrival arrival{.entry = std::move(*entry)};
    if (!is_valid(arrival.entry)) return arrival;
    // Opened only now, so that a mistyped path leaves no empty database behind.
    if (!store_) {
      store_.emplace(file_, db::Access::create, catalog);
      lookup_.emplace(file_, db::Access::read, catalog);
    }
    const Level& level = arrival.entry.level;
    arrival.id = level_id(*level.game, level.board);
    if (!lookup_->contains(arrival.id)) return arrival;
    std::optional<RatedLevel> stored = lookup_->find(arrival.id);
    if (!stored || stored->level.board != level.board) return arrival;
    arrival.stored_win = stored->rating.answer.moves;
    if (!is_cut_short(stored->rating) && stored->rating.version == model_.version)
      arrival.stored_rating = std::move(stored->rating);
    return arrival;
  }

  Rating rate(Rater& rater, const Arrival& arrival, const Budget& share) const {
    if (arrival.id.empty()) return {};
    if (arrival.stored_rating) return *arrival.stored_rating;
    return rater.rate(arrival.entry.level, share, model_, arrival.stored_win);
  }

  void finish(Arrival& arrival, Rating& rating, db::SteadyWriter& writer) {
    if (is_cut_short(rating) && was_interrupted()) return;
    const std::string record = format_ == "jsonl" ? rated_line(arrival.entry, rating) : "";
    if (rating.answer.status == Status::invalid) {
      print_diagnostics(arrival.entry, Severity::error);
      ++invalid_;
    } else if (is_only_shown(arrival.entry)) {
      print_diagnostics(arrival.entry);
      ++only_shown_;
    } else {
      note_status(arrival.entry.level, rating);
      writer.add({std::move(arrival.id), std::move(arrival.entry.level), std::move(rating)});
      ++rated_;
    }
    if (!record.empty()) print(record);
    if (progress_.is_due()) progress_.show(count_text(rated_, "level") + " rated");
  }

  void note_status(const Level& level, const Rating& rating) {
    const Status status = rating.answer.status;
    if (has_win(status)) {
      unproved_ += status == Status::solvable ? 1 : 0;
      estimates_ += rating.is_estimate() ? 1 : 0;
      return;
    }
    ++(status == Status::unsolvable ? unsolvable_ : over_budget_);
    if (format_ == "text") note(fmt::format("{}: {}", terminal_safe(level.source), name_of(status)));
  }

  void insert(std::span<const RatedLevel> levels) {
    const std::vector<bool> was_new = store_->insert(levels);
    for (std::size_t i = 0; i < levels.size(); ++i) {
      const std::string& id = levels[i].id;
      if (was_new[i]) {
        ++added_;
      } else if (!store_->contains(id) || store_->marks_of(id).decision == db::Decision::rejected) {
        ++rejected_;
      }
    }
  }

  void print_summary() const {
    std::string text = fmt::format("{}: {} added", terminal_safe(file_), count_text(added_, "level"));
    const auto mention = [&](std::uint64_t count, std::string_view what) {
      if (count > 0) text += fmt::format(", {} {}", count_text(count), what);
    };
    mention(rated_ - added_ - rejected_, "already there");
    mention(rejected_, "left out as rejected or a near twin of a rejected level");
    mention(invalid_, "left out as invalid");
    mention(only_shown_, "left out as no puzzle");
    if (unsolvable_ + over_budget_ + unproved_ + estimates_ > 0)
      text += fmt::format("; {} rated", count_text(rated_));
    mention(unsolvable_, "unsolvable");
    mention(over_budget_, "over budget");
    mention(unproved_, "won but not proved shortest");
    mention(estimates_, "by estimate");
    (format_ == "text" ? print_line : note)(text + '.');
    if (was_interrupted()) note("Interrupted; the same command imports the rest.");
  }

  InputOptions input_{catalog};
  std::string file_;
  std::string format_;
  ModelOption model_option_{catalog};
  ThreadsOption threads_;
  BudgetOptions budget_;

  Model model_;
  /// Writing and looking up happen on different threads.
  std::optional<db::Store> store_;
  std::optional<db::Store> lookup_;
  ProgressLine progress_;
  std::uint64_t rated_ = 0;
  std::uint64_t added_ = 0;
  std::uint64_t rejected_ = 0;
  std::uint64_t invalid_ = 0;
  std::uint64_t only_shown_ = 0;
  std::uint64_t unsolvable_ = 0;
  std::uint64_t over_budget_ = 0;
  std::uint64_t unproved_ = 0;
  std::uint64_t estimates_ = 0;
};

}  // namespace

std::unique_ptr<Command> make_import_command(Catalog& catalog) {
  return std::make_unique<ImportCommand>(catalog);
}

}  // namespace levelsmith::cli
