#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/level_input.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "engine/search/any_win.hpp"
#include "engine/search/batch.hpp"
#include "engine/search/solver.hpp"
#include "formats/write/contest_file.hpp"
#include "formats/write/records.hpp"
#include "output/reports/comparison.hpp"

namespace levelsmith::cli {
namespace {

class SolveCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "Every length is the fewest moves possible, and \"unsolvable\" is proved. A search that runs out of "
        "budget, or is interrupted, says how many moves it has proved to be needed. With --time, it then "
        "gives "
        "the shortest win that it could find, as \"solvable\".");
    input_.add_to(usage);
    usage
        .option("--format", style_,
                choice<Style>({{"text", Style::text}, {"contest", Style::contest}, {"jsonl", Style::jsonl}}),
                "How to print the answers")
        .shown_default("contest for a contest file, otherwise text");
    usage.flag("--any", takes_any_, "Stop at the first solution, of whatever length");
    usage.flag("--pushes", counts_pushes_, "Find the fewest pushes in Sokoban, and not the fewest moves");
    usage.flag("--trace", traces_, "Print JSON with the position and the events after each move");
    usage.flag("--stats", show_stats_,
               "Say on stderr what each large search took: states, time, memory and disk");
    threads_.add_to(usage);
    budget_.add_to(usage);
    budget_.add_spill_to(usage);
    usage.example("solve my.level", "Print the fewest moves, and one solution");
    usage.example("solve large.slc --any --time 10s", "Find out which levels can be won, in 10 s each");
    usage.example("solve game.json --trace", "Give a game what it needs to test its rules against these");
    usage.example("solve huge.level --max-memory 1G --spill /var/tmp", "Go on past 1 GiB, on disk");
  }

  ExitCode run(Usage& /*usage*/) override {
    if (traces_ && style_.value_or(Style::jsonl) != Style::jsonl)
      throw InputError("--trace is a part of --format jsonl");
    if (takes_any_ && counts_pushes_) throw InputError("give --any or --pushes, not both");
    if (counts_pushes_ && style_ == Style::contest)
      throw InputError("a contest's answers count moves, not --pushes");
    if (traces_) style_ = Style::jsonl;
    Budget budget = budget_.budget();
    budget.stop = &catch_interrupts();
    budget.on_progress = [this](const SearchProgress& reached) {
      if (progress_.is_due())
        progress_.show(fmt::format("depth {}, {}", reached.lower_bound, cost_text(reached)));
    };
    LevelInput input = input_.open();
    const Batch<Solver, Entry, Answer> batch{
        .next = [&] { return input.next(); },
        .work = [this](Solver& solver, const Entry& entry,
                       const Budget& share) { return solve(solver, entry, share); },
        .was_cut_short = [this](const Answer& answer) { return falls_short(answer); },
        .finish = [this](const Entry& entry, const Answer& answer) { report(entry, answer); }};
    threads_.run([&] { input.answer_promptly([&] { batch.run(budget); }); });
    return exit_code_;
  }

 private:
  enum class Style : std::uint8_t { text, contest, jsonl };
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] Style style_for(const Entry& entry) const {
    return style_.value_or(entry.origin.format == Format::contest && !takes_any_ && !counts_pushes_
                               ? Style::contest
                               : Style::text);
  }

  /// With `--pushes`, its length and bounds count those.
  Answer solve(Solver& solver, const Entry& entry, const Budget& budget) const {
    if (!is_valid(entry)) return {};
    if (!budget.is_first_try) flush_output();
    const Level& level = entry.level;
    if (takes_any_) return find_any_win(*level.game, level.board, budget, given_win(level));
    if (!counts_pushes_)
      return shortest_answer(solver, level, budget,
                             style_for(entry) == Style::contest ? Want::length : Want::moves);
    if (std::optional<Answer> answer = fewest_decisions(*level.game, level.board, budget))
      return std::move(*answer);
    throw InputError(
        fmt::format("--pushes: {} does not count pushes", terminal_safe(level.game->about().title)));
  }

  [[nodiscard]] bool falls_short(const Answer& answer) const {
    return takes_any_ ? answer.status == Status::over_budget : is_unsettled(answer.status);
  }

  /// A record's length and bounds always count moves, of which there are no fewer than pushes.
  [[nodiscard]] std::string json_of(const Entry& entry, const Answer& answer) const {
    const Answer in_moves = counts_pushes_ && has_win(answer.status)
                                ? with_win({.status = Status::over_budget}, answer.moves, answer.reached)
                                : answer;
    Json record = answer_record(entry, in_moves, entry.diagnostics);
    if (counts_pushes_) {
      record["fewest_pushes"] = answer.status == Status::solved ? Json(answer.length) : Json();
      if (is_unsettled(answer.status)) record["pushes_lower_bound"] = answer.reached.lower_bound;
    }
    if (traces_) add_trace(record, entry, in_moves);
    return json_line(record);
  }

  void report(const Entry& entry, const Answer& answer) {
    if (answer.status == Status::invalid) {
      print_diagnostics(entry, Severity::error);
      exit_code_ = ExitCode::bad_input;
    }
    const Style style = style_for(entry);
    if (style == Style::text && is_only_shown(entry)) print_diagnostics(entry);
    if (style == Style::jsonl) print(json_of(entry, answer));
    if (style == Style::text && entry.level.game != nullptr)
      print_line(label_of(entry.level) + ": " + verdict(entry, answer));
    if (style == Style::contest && entry.level.game != nullptr) {
      // A contest file keeps its own numbers; other levels are numbered as they come.
      cases_ = entry.origin.case_number > 0 ? entry.origin.case_number : cases_ + 1;
      print(contest_answer(cases_, entry.level.game, answer));
    }
    if (falls_short(answer)) {
      exit_code_ = std::max(exit_code_, ExitCode::failed);
      if (style != Style::text) note(label_of(entry.level) + ": " + verdict(entry, answer));
    }
    if (show_stats_ && answer.reached.states > 0)
      note(label_of(entry.level) + ": " + cost_text(answer.reached));
    level_started_ = Clock::now();
  }

  [[nodiscard]] std::string verdict(const Entry& entry, const Answer& answer) const {
    const Level& level = entry.level;
    const int bound = answer.reached.lower_bound;
    const std::string least =
        counts_pushes_ ? fmt::format("{} push{}", bound, bound == 1 ? "" : "es") : counted(bound, "move");
    if (answer.status == Status::over_budget) {
      return fmt::format("{} after {}; any solution takes at least {}",
                         was_interrupted() ? "interrupted" : "over-budget",
                         count_text(answer.reached.states, "state"), least);
    }
    if (!has_win(answer.status)) return std::string(name_of(answer.status));
    std::string text = length_text(level, found_answer(answer.moves, {}));
    if (answer.status == Status::solvable)
      text = fmt::format("solvable in {} (it takes at least {})", text, least);
    if (answer.status == Status::solved && counts_pushes_) text += " (the fewest pushes)";
    return text + ": " + level.game->notation().write_moves(level.board, answer.moves);
  }

  [[nodiscard]] std::string cost_text(const SearchProgress& reached) const {
    const std::chrono::duration<double> time = Clock::now() - level_started_;
    const auto rate =
        static_cast<std::uint64_t>(static_cast<double>(reached.states) / std::max(time.count(), 1e-6));
    return fmt::format(
        "{} in {}, {}/s, {} of memory{}", count_text(reached.states, "state"), duration_text(time),
        count_text(rate), bytes_text(reached.memory_bytes),
        reached.disk_bytes > 0 ? fmt::format(", {} on disk", bytes_text(reached.disk_bytes)) : "");
  }

  InputOptions input_{catalog};
  std::optional<Style> style_;
  bool takes_any_ = false;
  bool counts_pushes_ = false;
  bool traces_ = false;
  bool show_stats_ = false;
  ThreadsOption threads_;
  BudgetOptions budget_;

  ProgressLine progress_;
  Clock::time_point level_started_ = Clock::now();
  int cases_ = 0;
  ExitCode exit_code_ = ExitCode::done;
};

}  // namespace

std::unique_ptr<Command> make_solve_command(Catalog& catalog) {
  return std::make_unique<SolveCommand>(catalog);
}

}  // namespace levelsmith::cli
