#include <fmt/core.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/options/common.hpp"
#include "cli/terminal/terminal.hpp"
#include "db/store.hpp"
#include "engine/core/text.hpp"
#include "output/reports/game_summary.hpp"

namespace levelsmith::cli {
namespace {

/// For each game that has a match, in the order of the catalog.
std::vector<GameSummary> summarise(const db::Store& store, const Filter& filter) {
  std::vector<GameSummary> summaries;
  for (const Game* game : store.catalog().games()) summaries.push_back({.game = game});
  store.tally(filter, [&](const Tally& tally) {
    std::ranges::find(summaries, tally.game, &GameSummary::game)->add(tally);
  });
  std::erase_if(summaries, [](const GameSummary& summary) { return summary.levels == 0; });
  return summaries;
}

class StatsCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "For each game: the levels by band, difficulty, length, size and tag, and a plot of which lengths "
        "and "
        "difficulties they cover. The filters are those of `query`.");
    add_db_option(usage, file_);
    add_stored_games(usage, catalog, file_);
    add_filter_options(usage, filter_, catalog);
    add_format_option(usage, format_, {"text", "jsonl"});
    usage.example("stats --game snakebird --size 8x8", "See what a pack of 8x8 boards could draw on");
  }

  ExitCode run(Usage& /*usage*/) override {
    const db::Store store(file_, db::Access::read, catalog);
    store.in_snapshot([&] {
      const std::vector<GameSummary> summaries = summarise(store, filter_);
      if (format_ == "text") print_overview(store, summaries);
      for (const GameSummary& summary : summaries) {
        print(format_ == "text" ? '\n' + summary_text(summary) : summary_line(summary));
      }
    });
    return ExitCode::done;
  }

 private:
  void print_overview(const db::Store& store, const std::vector<GameSummary>& summaries) const {
    std::uint64_t matches = 0;
    for (const GameSummary& summary : summaries) matches += summary.levels;
    const std::uint64_t levels = store.count();
    const std::vector<db::Run> runs = store.runs();
    const auto unfinished =
        std::ranges::count_if(runs, [](const db::Run& run) { return !run.checkpoint.finished; });
    print_line(fmt::format("{}: {}{}, {}{}, {}", terminal_safe(file_), count_text(levels, "level"),
                           matches == levels ? "" : fmt::format(" ({} matching)", count_text(matches)),
                           count_text(runs.size(), "run"),
                           unfinished == 0 ? "" : fmt::format(" ({} unfinished)", unfinished),
                           count_text(store.packs().size(), "pack")));
  }

  std::string file_;
  std::string format_;
  Filter filter_;
};

}  // namespace

std::unique_ptr<Command> make_stats_command(Catalog& catalog) {
  return std::make_unique<StatsCommand>(catalog);
}

}  // namespace levelsmith::cli
