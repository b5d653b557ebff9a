#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/common.hpp"
#include "cli/options/level_input.hpp"
#include "cli/options/model.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/text.hpp"
#include "engine/rating/rater.hpp"
#include "engine/search/batch.hpp"
#include "formats/write/records.hpp"
#include "output/explanation/explained_level.hpp"
#include "output/reports/comparison.hpp"

namespace levelsmith::cli {
namespace {

std::string rating_counts(const Metrics& metrics) {
  const double solutions = metrics.optimal_solutions;
  std::string counts =
      fmt::format("{}{} ({} dead), branching {:.2f}", count_text(metrics.states, "state"),
                  metrics.exact ? "" : " explored", count_text(metrics.dead_states), metrics.branching());
  if (solutions == 0) return counts;
  if (solutions > 1e15) return counts + fmt::format(", {:.2g} shortest solutions", solutions);
  return counts + ", " + count_text(static_cast<std::uint64_t>(solutions), "shortest solution");
}

class RateCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "The difficulty runs from 0 to 100, on one scale a game. When the budget does not cover all of a "
        "level's states, the difficulty is marked as an estimate and the counts cover the part explored.");
    input_.add_to(usage);
    add_format_option(usage, format_, {"text", "jsonl", "csv"});
    model_.add_to(usage);
    threads_.add_to(usage);
    budget_.add_to(usage);
    usage.example("rate my.level", "Print the difficulty, the band, the counts and the tags");
    usage.example("rate levels/ --format csv --max-states 1M > ratings.csv",
                  "Rate a folder quickly, with estimates for the largest levels");
  }

  ExitCode run(Usage& /*usage*/) override {
    const Model model = model_.model();
    Budget budget = budget_.budget();
    budget.stop = &catch_interrupts();
    LevelInput input = input_.open();
    const Batch<Rater, Entry, Rating> batch{
        .next = [&] { return input.next(); },
        .work =
            [&](Rater& rater, const Entry& entry, const Budget& share) {
              if (!is_valid(entry)) return Rating{};
              if (!share.is_first_try) flush_output();
              return rater.rate(entry.level, share, model);
            },
        .was_cut_short = is_cut_short,
        .finish = [this](const Entry& entry, const Rating& rating) { report(entry, rating); }};
    if (format_ == "csv") print(csv_header());
    threads_.run([&] { input.answer_promptly([&] { batch.run(budget); }); });
    return exit_code_;
  }

 private:
  void report(const Entry& entry, const Rating& rating) {
    const Status status = rating.answer.status;
    const bool was_searched = status != Status::invalid;
    if (is_cut_short(rating) && was_interrupted()) return;
    if (!was_searched) {
      print_diagnostics(entry, Severity::error);
      exit_code_ = ExitCode::bad_input;
    }
    if (status == Status::over_budget) exit_code_ = std::max(exit_code_, ExitCode::failed);

    if (format_ == "jsonl") {
      print(rated_line(entry, rating));
    } else if (format_ == "csv") {
      if (was_searched)
        print(csv_record({level_id(*entry.level.game, entry.level.board), entry.level, rating}));
    } else if (entry.level.game != nullptr) {
      if (is_only_shown(entry)) print_diagnostics(entry);
      print_line(label_of(entry.level) + ": " + rating_summary(rating));
      if (was_searched) print_line("  " + rating_counts(rating.metrics));
      if (!rating.tags.empty()) print_line(fmt::format("  {}", fmt::join(rating.tags, " ")));
    }
    if (progress_.is_due()) progress_.show(count_text(rated_, "level") + " rated");
    ++rated_;
  }

  InputOptions input_{catalog};
  std::string format_;
  ModelOption model_{catalog};
  ThreadsOption threads_;
  BudgetOptions budget_;

  ProgressLine progress_;
  std::uint64_t rated_ = 1;
  ExitCode exit_code_ = ExitCode::done;
};

}  // namespace

std::unique_ptr<Command> make_rate_command(Catalog& catalog) {
  return std::make_unique<RateCommand>(catalog);
}

}  // namespace levelsmith::cli
