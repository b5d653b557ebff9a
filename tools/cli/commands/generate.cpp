#include <fmt/core.h>

#include <filesystem>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/common.hpp"
#include "cli/options/level_lookup.hpp"
#include "cli/options/level_output.hpp"
#include "cli/options/model.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/terminal.hpp"
#include "db/run_record.hpp"
#include "db/run_writer.hpp"
#include "engine/core/error.hpp"
#include "engine/core/whole_file.hpp"
#include "formats/read/reader.hpp"
#include "formats/write/level_file.hpp"
#include "formats/write/records.hpp"
#include "options/record.hpp"
#include "options/run_options.hpp"
#include "output/reports/run_report.hpp"

namespace levelsmith::cli {
namespace {

class GenerateCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "The ranges, bands and tags steer the search. Every level is solved optimally, polished, and unlike "
        "those "
        "already stored. The same seed and options give the same levels on any number of threads, unless "
        "--time ends "
        "the run.");
    option_names_ = usage.group([&] { add_run_options(usage, asked_, catalog); });
    add_db_option(usage, database_, "The database to add to, which is made if it is missing");
    add_stored_games(usage, catalog, database_);
    usage.flag("--resume", resumes_,
               "Go on with the unfinished run of these options, or with none given, the last");
    add_format_option(usage, format_, output_.after({"text", "jsonl", "level"})).help =
        "Print what is stored too, unless text";
    threads_.add_to(usage);
    usage.config_file();
    usage.example("generate --game snakebird --size 8x8 --count 1000 --length 15..", "Fill levels.db");
    usage.example("generate --game laser-maze --band easy:20,medium:20,hard:10", "Meet a quota in one run");
    usage.example("generate --game snakebird-classic --teach block-as-tool --known needs-fall --count 5",
                  "Make lessons");
    usage.example("generate --game laser-maze --objective length --time 20s --count 1", "Look for a record");
  }

  ExitCode run(Usage& usage) override {
    const std::atomic<bool>& stop = catch_interrupts();
    std::optional<db::Run> resumed;
    const bool has_options = !usage.given_of(option_names_).empty();
    if (resumes_ && !has_options) resumed = restore_last_run(usage);
    const std::string record = json_text(run_options_record(asked_));
    const generation::Recipe asked = read_recipe();
    generation::Plan plan = generation::make_plan(asked, &stop);
    if (resumes_ && has_options) resumed = unfinished_run_of(record);
    if (resumed && resumed->recipe != db::recipe_text(plan)) {
      generation::Recipe earlier = asked;
      db::take_defaults_of(*resumed, earlier);
      generation::Plan earlier_plan = generation::make_plan(std::move(earlier), &stop);
      if (resumed->recipe == db::recipe_text(earlier_plan)) plan = std::move(earlier_plan);
    }
    if (stop) return ExitCode::interrupted;
    const std::string recipe = db::recipe_text(plan);
    if (resumed && !has_options && resumed->recipe != recipe) {
      throw InputError(
          "the last run cannot be resumed: its levels, template, model or rating have changed since");
    }
    db::Store store(database_, db::Access::create, catalog);
    store.keep_game(plan.game());
    db::Run run = store.begin_run(recipe, record);
    const bool was_finished = run.checkpoint.finished;
    if (was_finished) {
      note("This run has already finished, so nothing was added. For more levels, give another --seed.");
    } else if (run.commits > 0) {
      note(fmt::format("Resuming after {}.",
                       count_text(db::progress_of(run.checkpoint).total_kept(), "level")));
    }
    std::optional<generation::Ending> ending;
    try {
      while (!run.checkpoint.finished && ending != generation::Ending::interrupted)
        ending = work(plan, store, run, stop);
      if (plan.recipe.objective || was_finished) print_run(plan, store, run);
      output_.finish();
    } catch (const OutputClosed&) {
      if (!run.checkpoint.finished) {
        note(summary_text(db::progress_of(run.checkpoint), database_));
        note("The output was closed, so the run stopped short; `generate --resume` goes on from here.");
        return ExitCode::failed;
      }
    }
    return conclude(plan, run, ending);
  }

 private:
  /// Reads the files and levels that the options name.
  [[nodiscard]] generation::Recipe read_recipe() const {
    generation::Recipe recipe = asked_.recipe;
    if (asked_.from.empty() && !asked_.places.is_everything()) throw InputError("--level needs --from");
    if (!asked_.from.empty()) {
      for (FoundLevel& found : LevelLookup{catalog, database_, recipe.game, asked_.places}.all(asked_.from)) {
        if (recipe.game != nullptr && recipe.game != found.level.game) {
          throw InputError(fmt::format("--from: {} is a level of {}, not {}", found.title(),
                                       found.level.game->name(), recipe.game->name()));
        }
        recipe.game = found.level.game;
        recipe.levels.push_back(std::move(found.level.board));
      }
    }
    if (const std::string& file = asked_.template_file; !file.empty()) {
      recipe.board_template = read_template(read_whole_file(file, 1), file, catalog, recipe.game);
      recipe.game = recipe.board_template->game;
    }
    if (recipe.game == nullptr) throw InputError("generate needs --game, such as --game snakebird");
    for (const auto& [name, range] : asked_.objects) recipe.counts[name] = range;
    recipe.max_memory = granted_memory(asked_.max_memory);
    recipe.polish = !asked_.skips_polish;
    recipe.model = ModelOption(catalog, asked_.model_file).model_for(database_);
    return recipe;
  }

  [[nodiscard]] std::optional<db::Run> unfinished_run_of(const std::string& record) const {
    if (!std::filesystem::exists(database_)) return std::nullopt;
    for (db::Run& run : db::Store(database_, db::Access::create, catalog).runs()) {
      if (!run.checkpoint.finished && run.options == record) return std::move(run);
    }
    return std::nullopt;
  }

  db::Run restore_last_run(Usage& usage) const {
    if (!std::filesystem::exists(database_))
      throw InputError(fmt::format("there is no {} to resume", database_));
    const db::Store store(database_, db::Access::read, catalog);
    std::optional<db::Run> run = store.latest_unfinished_run();
    if (!run) run = store.latest_run();
    if (!run) throw InputError(fmt::format("{} has no run to resume; give the run's options too", database_));
    set_fields(usage, Json::parse(run->options));
    return *run;
  }

  generation::Ending work(const generation::Plan& plan, db::Store& store, db::Run& run,
                          const std::atomic<bool>& stop) {
    const generation::Progress start = db::progress_of(run.checkpoint);
    const auto started = std::chrono::steady_clock::now() - std::chrono::duration<double>(start.seconds);
    ProgressLine line;
    const auto on_stored = [&](const RatedLevel& level) {
      if (!plan.recipe.objective) print_level(level);
    };
    const auto on_tick = [&](const generation::Progress& progress) {
      flush_output();
      if (line.is_due()) line.show(progress_text(plan, progress, std::chrono::steady_clock::now() - started));
    };
    db::RunWriter writer(store, run, plan, {on_stored, on_tick});
    generation::Ending ending{};
    threads_.run([&] { ending = generation::generate(plan, start, writer.destination(), &stop); });
    writer.close(ending != generation::Ending::interrupted);
    return ending;
  }

  void print_level(const RatedLevel& level) {
    if (format_ == "jsonl") print(rated_line(level));
    if (format_ == "level") {
      print_line(level_text(level.level));
    } else if (output_.prints(format_)) {
      output_.add(level.level, format_);
    }
  }

  /// With an objective, the best first.
  void print_run(const generation::Plan& plan, const db::Store& store, const db::Run& run) {
    db::Query query{.filter = {.run = run.id}};
    const auto objective = plan.recipe.objective;
    if (objective) query.sort = {{std::string(name_of(*objective)), true}};
    if (format_ != "text") store.for_each(query, [this](const RatedLevel& level) { print_level(level); });
    if (!objective) return;
    query.limit = 1;
    for (const RatedLevel& best : store.select(query)) {
      note(fmt::format("Best: {}, {} moves, difficulty {:.1f}.", best.id, best.rating.answer.length,
                       best.rating.difficulty.value_or(0)));
    }
  }

  [[nodiscard]] ExitCode conclude(const generation::Plan& plan, const db::Run& run,
                                  std::optional<generation::Ending> ending) const {
    const generation::Progress progress = db::progress_of(run.checkpoint);
    note(summary_text(progress, database_));
    if (ending == generation::Ending::interrupted) {
      note("Interrupted; `generate --resume` goes on from here.");
      return ExitCode::interrupted;
    }
    if (progress.total_kept() >= plan.count) return ExitCode::done;
    note(shortfall_text(plan, progress, ending));
    return ExitCode::failed;
  }

  RunOptions asked_;
  std::vector<std::string> option_names_;
  std::string database_;
  bool resumes_ = false;
  std::string format_;
  LevelOutput output_{catalog};
  ThreadsOption threads_;
};

}  // namespace

std::unique_ptr<Command> make_generate_command(Catalog& catalog) {
  return std::make_unique<GenerateCommand>(catalog);
}

}  // namespace levelsmith::cli
