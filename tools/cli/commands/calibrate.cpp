#include <fmt/core.h>

#include <filesystem>
#include <utility>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/common.hpp"
#include "cli/options/level_index.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/calibration/model_file.hpp"
#include "engine/core/atomic_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/core/whole_file.hpp"
#include "engine/rating/rater.hpp"
#include "formats/playtests/playtests.hpp"
#include "output/reports/calibration_report.hpp"

namespace levelsmith::cli {
namespace {

class CalibrateCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "Each row of a CSV file names a level, by its id or name, and gives one player's solving time, "
        "attempts or rating, or else counts under `played` and `solved`; the web player's export is such a "
        "file. The report says how well the fitted weights rank "
        "levels that the fit has not seen. A model is written only if they beat chance.");
    usage.list("CSV", files_, path("CSV"), "The playtests; stdin if there is none");
    add_db_option(usage, database_, "Where to find the levels");
    usage.list("--levels", level_paths_, path("PATH"), "Find the levels in this file or folder instead");
    add_game_option(usage, catalog, game_,
                    "The rules for --levels, instead of telling them from the content");
    usage.option("--measure", measure_, text("HEADING"), "The column to fit, in which higher is harder")
        .shown_default("a time, else attempts, else a rating, else the counts");
    usage.option("--out", output_, path(), "Write the model for --model to this file").shown_default(output_);
    add_format_option(usage, format_, {"text", "jsonl"});
    budget_.add_to(usage, 5'000'000);
    usage.example("calibrate playtests.csv --out studio.json",
                  "Fit the weights to playtests of stored levels");
    usage.example("calibrate survey.csv --levels levels/ --measure rating",
                  "Fit to the players' own ratings of level files");
  }

  ExitCode run(Usage& usage) override {
    if (files_.empty() && is_terminal(Stream::in)) throw InputError("give a CSV file of playtests");
    if (files_.empty()) files_.emplace_back("-");
    if (output_ == "-") throw InputError("--out needs a file, as the report goes to stdout");
    if (!usage.given("--out") && std::filesystem::exists(output_))
      throw InputError(
          fmt::format("{0} is there already; give --out {0} to replace it, or another name", output_));
    LevelIndex index(catalog, level_paths_, database_, game_);
    const Playtests playtests = gather_playtests(
        files_, measure_,
        {.read = [](const std::string& file) { return read_whole_file(file, 64); },
         .find_level = [&](const std::vector<std::string>& cells) { return index.find(cells); },
         .note = note});

    Model::Weights weights;
    std::string report;
    for (const Game* game : catalog.games()) {
      const std::optional<GameFindings> findings = calibrate_game(*game, playtests, index);
      if (!findings) continue;
      report += format_ == "jsonl" ? findings_line(*findings)
                                   : (report.empty() ? "" : "\n") + findings_text(*findings);
      if (findings->calibration.conclusion == Calibration::Conclusion::fitted) {
        weights.emplace(game->name(), findings->calibration.weights);
      }
    }
    if (!weights.empty()) write_file_atomically(output_, model_text(Model::with(weights)));
    print(report);
    note(weights.empty() ? "No model was written."
                         : fmt::format("Wrote {}; use it with --model.", terminal_safe(output_)));
    return weights.empty() ? ExitCode::failed : ExitCode::done;
  }

 private:
  std::optional<Observation> observe(const Level& level, const std::string& id, const Budget& budget) {
    if (progress_.is_due()) progress_.show(count_text(observed_, "level") + " rated");
    ++observed_;
    const Score score = rater_.score(*level.game, level.board, budget.started());
    if (score.status == Status::solved && score.metrics.exact)
      return Observation{score.factors, score.length};
    note(fmt::format("Left out {}: {}.", level.name.empty() ? id : shortened(level.name, 60),
                     score.status == Status::unsolvable ? "it is unsolvable"
                                                        : "it needs more --max-states or --max-memory"));
    return std::nullopt;
  }

  /// Empty for a game that was not played.
  std::optional<GameFindings> calibrate_game(const Game& game, const Playtests& playtests,
                                             const LevelIndex& index) {
    std::optional<Budget> budget;
    std::vector<Observation> observations;
    std::vector<Trial> trials;
    for (const auto& [id, level_trials] : playtests.trials) {
      if (index.level(id).game != &game) continue;
      if (!budget) budget = budget_.budget();
      const std::optional<Observation> observation = observe(index.level(id), id, *budget);
      if (!observation) continue;
      for (const Trial& trial : level_trials) trials.emplace_back(trial).level = observations.size();
      observations.emplace_back(*observation).collection = playtests.collections.at(id);
    }
    if (!budget) return std::nullopt;
    return fit_game(game, playtests.heading, std::move(observations), trials);
  }

  std::vector<std::string> files_;
  std::string database_;
  std::vector<std::string> level_paths_;
  const Game* game_ = nullptr;
  std::string measure_;
  std::string output_ = "model.json";
  std::string format_;
  BudgetOptions budget_;

  Rater rater_;
  ProgressLine progress_;
  std::uint64_t observed_ = 0;
};

}  // namespace

std::unique_ptr<Command> make_calibrate_command(Catalog& catalog) {
  return std::make_unique<CalibrateCommand>(catalog);
}

}  // namespace levelsmith::cli
