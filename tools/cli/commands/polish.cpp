#include "engine/design/edit/polish.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/common.hpp"
#include "cli/options/level_input.hpp"
#include "cli/options/level_output.hpp"
#include "cli/options/locks.hpp"
#include "cli/options/model.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "engine/rating/rater.hpp"
#include "engine/search/batch.hpp"
#include "formats/write/records.hpp"
#include "output/reports/comparison.hpp"

namespace levelsmith::cli {
namespace {

/// A level is searched again for each thing that might go.
constexpr std::uint64_t default_polish_states = 2'000'000;

struct PolishJob {
  Entry entry;
  FreeCells free;
};

struct PolishResult {
  RatedLevel before;
  /// The same as before, unless `is_polished`.
  RatedLevel after;
  std::vector<generation::Removal> removals;
  bool is_polished = false;
};

/// Only a bird's removal changes the moves, and what its author said of the level follows suit.
void follow_lost_moves(Level& level, int moves_lost) {
  if (level.par) level.par = std::max(1, *level.par - moves_lost);
  if (!level.given_solution) return;
  const std::vector<Element> actors = level.game->inspector().actors(level.board);
  std::erase_if(*level.given_solution,
                [&](Move move) { return std::ranges::count(actors, move.actor, &Element::id) == 0; });
}

PolishResult polish_job(Rater& rater, const PolishJob& job, const Budget& budget, const Model& model) {
  if (!is_valid(job.entry)) return {};
  const Level& level = job.entry.level;
  const Game& game = *level.game;
  const RatedLevel before{level_id(game, level.board), level, rater.rate(game, level.board, budget, model)};
  PolishResult result{before, before};
  if (before.rating.answer.status != Status::solved || !before.rating.metrics.exact) return result;
  auto polished = generation::polish(rater.solver(), game, level.board, job.free, budget,
                                     level.given_solution, level.required_tags);
  result.is_polished = polished.has_value();
  if (!polished || polished->removals.empty()) return result;
  result.removals = std::move(polished->removals);
  RatedLevel& after = result.after;
  after.level.board = std::move(polished->board);
  after.id = level_id(game, after.level.board);
  after.rating = rater.rate(game, after.level.board, budget, model);
  const int moves_lost = before.rating.answer.length - after.rating.answer.length;
  if (moves_lost != 0) follow_lost_moves(after.level, moves_lost);
  return result;
}

/// "removed spike (3 cells), fruit (1 cell)"
std::string polish_summary(const PolishResult& result) {
  if (result.before.rating.answer.status == Status::unsolvable) {
    return "left as it is: it cannot be won; try `levelsmith tweak --goal solvable`";
  }
  if (!result.is_polished)
    return "left as it is: it is over budget; raise --max-states, --max-memory or --time";
  if (result.removals.empty()) return "nothing to remove";
  std::vector<std::pair<std::string_view, std::size_t>> cells_by_noun;
  for (const generation::Removal& removal : result.removals) {
    auto known =
        std::ranges::find(cells_by_noun, removal.noun, [](const auto& entry) { return entry.first; });
    if (known == cells_by_noun.end()) known = cells_by_noun.emplace(known, removal.noun, 0);
    known->second += removal.cells.size();
  }
  std::vector<std::string> parts;
  parts.reserve(cells_by_noun.size());
  for (const auto& [noun, cells] : cells_by_noun)
    parts.push_back(fmt::format("{} ({})", noun, counted(cells, "cell")));
  return fmt::format("removed {}", fmt::join(parts, ", "));
}

std::string polish_difference(const PolishResult& result, Stream stream) {
  std::string text = label_of(result.before.level) + ": " + polish_summary(result);
  if (result.removals.empty()) return text;
  const bool coloured = wants_colour(stream);
  const std::vector<CellChange> changes = changes_between(result.before.level, result.after.level);
  const std::vector<Lines> blocks{
      captioned_board("before", result.before, changes, nullptr, coloured),
      captioned_board("after", result.after, {}, &result.before.rating, coloured)};
  text += '\n';
  for (const std::string& line : side_by_side(blocks, terminal_columns(stream))) {
    text += fmt::format("\n{}", trimmed_right(line));
  }
  return text + '\n';
}

class PolishCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "It takes away the turrets, spikes, blocks, portals and scraps of terrain without which a level "
        "plays the "
        "same, and birds and fruit that are only padding. A given solution that wins will still win. The "
        "polished levels go to stdout and the difference to stderr; no file is changed.");
    input_.add_to(usage);
    locks_.add_to(usage);
    add_format_option(usage, format_, output_.after({"level", "text", "jsonl"}));
    model_.add_to(usage);
    threads_.add_to(usage);
    budget_.add_to(usage, default_polish_states);
    usage.example("polish my.level > tight.level", "Save the polished level, and see what went");
    usage.example("polish levels/ --format text", "Show only the differences");
  }

  ExitCode run(Usage& /*usage*/) override {
    const Model model = model_.model();
    Budget budget = budget_.budget();
    budget.stop = &catch_interrupts();
    LevelInput input = input_.open();
    const Batch<Rater, PolishJob, PolishResult> batch{
        .next = [&] { return next_job(input); },
        .work = [&](Rater& rater, const PolishJob& job,
                    const Budget& share) { return polish_job(rater, job, share, model); },
        .was_cut_short = [](const PolishResult& result) { return is_cut_short(result.after.rating); },
        .finish = [this](const PolishJob& job, const PolishResult& result) { report(job, result); }};
    threads_.run([&] { batch.run(budget); });
    output_.finish();
    return exit_code_;
  }

 private:
  std::optional<PolishJob> next_job(LevelInput& input) {
    std::optional<Entry> entry = input.next();
    if (!entry) return std::nullopt;
    PolishJob job{std::move(*entry)};
    if (is_valid(job.entry)) job.free = locks_.free_cells(job.entry.level);
    return job;
  }

  void report(const PolishJob& job, const PolishResult& result) {
    if (was_interrupted()) return;
    if (!is_valid(job.entry)) {
      print_diagnostics(job.entry, Severity::error);
      exit_code_ = ExitCode::bad_input;
      if (format_ == "jsonl") print(rated_line(job.entry, Rating{}));
      return;
    }
    if (!result.is_polished) exit_code_ = std::max(exit_code_, ExitCode::failed);
    if (format_ == "jsonl") {
      print(comparison_line(result.before, result.after));
      if (!result.is_polished) note(polish_difference(result, Stream::err));
    } else if (format_ == "text") {
      print_line(polish_difference(result, Stream::out));
    } else {
      note(polish_difference(result, Stream::err));
      output_.add(result.after.level, format_);
    }
  }

  InputOptions input_{catalog};
  LockOptions locks_{catalog};
  std::string format_;
  ModelOption model_{catalog};
  ThreadsOption threads_;
  BudgetOptions budget_;

  LevelOutput output_{catalog};
  ExitCode exit_code_ = ExitCode::done;
};

}  // namespace

std::unique_ptr<Command> make_polish_command(Catalog& catalog) {
  return std::make_unique<PolishCommand>(catalog);
}

}  // namespace levelsmith::cli
