#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <utility>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/level_input.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/spool.hpp"
#include "cli/terminal/terminal.hpp"
#include "cli/terminal/watch.hpp"
#include "engine/core/error.hpp"
#include "engine/design/validate/duplicates.hpp"
#include "engine/game/inspector.hpp"
#include "engine/search/batch.hpp"
#include "output/reports/comparison.hpp"
#include "output/reports/validation_report.hpp"

namespace levelsmith::cli {
namespace {

/// GitHub drops a step's summary that is over 1 MiB.
constexpr std::size_t largest_job_summary = 1'000'000;

/// GitHub shows only ten annotations of a kind for each step, so the findings go on the job's page too.
void write_job_summary(std::string_view summary, std::string_view report) {
  const char* name = std::getenv("GITHUB_STEP_SUMMARY");
  if (name == nullptr || *name == '\0') return;
  std::ofstream file(name, std::ios::app | std::ios::ate);
  const std::size_t used = std::min(static_cast<std::size_t>(file.tellp()), largest_job_summary);
  if (!(file << job_summary(summary, report, largest_job_summary - used) << std::flush))
    throw StorageError(std::string("cannot write the job summary to ") + name);
}

class ValidateCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "Proves that each level can be won, and reports broken boards, failing solutions, shortcuts, tiles "
        "that "
        "change nothing and duplicates. Where the fewest moves are out of reach, any win will do.");
    input_.add_to(usage);
    usage
        .option("--format", style_.format,
                choice<ReportFormat>({{"text", ReportFormat::text},
                                      {"jsonl", ReportFormat::jsonl},
                                      {"junit", ReportFormat::junit},
                                      {"github", ReportFormat::github}},
                                     "FORMAT"),
                "The form of the report")
        .shown_default("text");
    usage.flag("--contest", checks_.contest, "Also check the limits of the game's contest");
    usage.flag("--strict", checks_.strict, "Fail on warnings too");
    usage.flag("--solutions", checks_.show_solutions, "Print the shortest solution found for each level");
    usage.flag("--quiet", style_.quiet, "Leave out the levels that have no finding");
    usage.flag("--watch", watches_, "Check again whenever a file changes, until Ctrl-C");
    threads_.add_to(usage);
    budget_.add_to(usage);
    budget_.add_spill_to(usage);
    usage.example("validate levels/", "Check every level in a folder");
    usage.example("validate large.slc --time 10s", "Give each level of a collection ten seconds");
    usage.example("validate levels/ --strict --format github",
                  "Annotate a pull request, and fail on warnings");
  }

  ExitCode run(Usage& usage) override {
    has_chosen_levels_ = !usage.find("--level")->given.empty();
    if (!watches_) return check_all();
    const std::vector<std::string>& paths = usage.find("PATH")->given;
    if (paths.empty() || std::ranges::count(paths, "-") > 0)
      throw InputError("--watch needs files or folders, not stdin");
    if (style_.format != ReportFormat::text && style_.format != ReportFormat::jsonl)
      throw InputError("--watch reports as text or jsonl");
    watch_paths(paths, [this] {
      duplicates_ = {};
      summary_ = {};
      check_all();
    });
    return ExitCode::interrupted;
  }

  [[nodiscard]] ExitCode exit_code_on_closed_pipe() const override { return ExitCode::failed; }

 private:
  struct Checked {
    Validation validation;
    /// Made by the workers, which leaves the one thread that prints little to do.
    std::string report;
  };

  struct Source {
    const Game* game;
    std::string file;

    friend bool operator==(const Source&, const Source&) = default;
  };

  ExitCode check_all() {
    style_.coloured = wants_colour(Stream::out);
    Budget budget = budget_.budget();
    budget.stop = &catch_interrupts();
    budget.on_progress = [this](const SearchProgress& reached) { show_search(reached); };
    LevelInput input = input_.open();
    const Batch<Solver, Entry, Checked> batch{
        .next = [&] { return input.next(); },
        .work = [this](Solver& solver, const Entry& entry,
                       const Budget& share) { return check(solver, entry, share); },
        .was_cut_short = [](const Checked& checked) { return checked.validation.was_cut_short; },
        .finish = [this](Entry& entry, Checked& checked) { report(entry, checked); }};
    threads_.run([&] { input.answer_promptly([&] { batch.run(budget); }); });
    check_sources(budget);
    summary_.skipped_files = input.skipped_files();
    close_report();
    if (any_unreadable_) return ExitCode::bad_input;
    return summary_.failed + summary_.bad_files > 0 ? ExitCode::failed : ExitCode::done;
  }

  /// A game's own file is also checked as a whole, unless only some of its levels were asked for.
  void check_sources(const Budget& budget) {
    for (const Source& source : std::exchange(sources_, {})) {
      if (has_chosen_levels_ || was_interrupted()) break;
      Checked checked{
          {.findings = source.game->inspector().check_source(budget.started()), .needs_no_win = true}};
      if (checked.validation.findings.empty()) continue;
      const Entry whole = file_fault(source.file, checked.validation.findings.front().code, "");
      checked.report = level_report(whole, checked.validation, checks_, style_);
      report(whole, checked);
    }
  }

  void show_search(const SearchProgress& reached) {
    if (!progress_.is_due()) return;
    progress_.show(fmt::format("{} passed, {} failed; {:.0f} s and {} on {}", summary_.passed,
                               summary_.failed, clock_seconds() - search_began_,
                               count_text(reached.states, "state"), searched_));
  }

  Checked check(Solver& solver, const Entry& entry, const Budget& budget) {
    // Only first tries run side by side.
    if (!budget.is_first_try) {
      searched_ = label_of(entry.level);
      search_began_ = clock_seconds();
      flush_output();
      show_search({});
    }
    Checked checked{check_level(solver, entry, checks_, budget)};
    checked.report = level_report(entry, checked.validation, checks_, style_);
    return checked;
  }

  void report(const Entry& entry, Checked& checked) {
    Validation& validation = checked.validation;
    if (validation.was_cut_short && was_interrupted() && validation.answer.status != Status::solvable) return;
    if (auto duplicate = entry.playable ? duplicates_.check(entry, validation.id) : std::nullopt) {
      validation.findings.push_back(std::move(*duplicate));
      sort_by_place(validation.findings);
      checked.report = level_report(entry, validation, checks_, style_);
    }
    const Source source{entry.level.game, entry.origin.file};
    const bool is_own_file = entry.origin.format == Format::of_game && source.game != nullptr &&
                             !source.game->about().source.empty();
    if (is_own_file && (sources_.empty() || sources_.back() != source)) sources_.push_back(source);
    summary_.add(entry, validation, checks_);
    any_unreadable_ |= entry.is_file_fault && entry.diagnostics.front().code == "unreadable-input";
    if (style_.format == ReportFormat::junit) {
      junit_cases_.add(checked.report);
    } else if (!checked.report.empty()) {
      print(checked.report);
    }
    if (style_.format == ReportFormat::github && job_report_.size() <= largest_job_summary)
      job_report_ += level_report(entry, validation, checks_, {.quiet = true});
    if (progress_.is_due()) progress_.show(summary_.text());
  }

  void close_report() {
    const std::string summary = (was_interrupted() ? "Interrupted after " : "") + summary_.text();
    if (style_.format == ReportFormat::junit) {
      print(junit_opening(summary_));
      junit_cases_.print_all();
      print(junit_closing());
    }
    if (style_.format == ReportFormat::text) print(summary_.advice());
    if (style_.format == ReportFormat::text || style_.format == ReportFormat::github) {
      print_line(summary);
    } else {
      note(summary);
    }
    if (style_.format == ReportFormat::github) write_job_summary(summary, job_report_);
  }

  InputOptions input_{catalog};
  ThreadsOption threads_;
  BudgetOptions budget_;
  Checks checks_;
  ReportStyle style_;
  bool watches_ = false;

  bool has_chosen_levels_ = false;
  std::vector<Source> sources_;
  DuplicateFinder duplicates_;
  Summary summary_;
  Spool junit_cases_;
  std::string job_report_;
  ProgressLine progress_;
  std::string searched_;
  double search_began_ = 0;
  bool any_unreadable_ = false;
};

}  // namespace

std::unique_ptr<Command> make_validate_command(Catalog& catalog) {
  return std::make_unique<ValidateCommand>(catalog);
}

}  // namespace levelsmith::cli
