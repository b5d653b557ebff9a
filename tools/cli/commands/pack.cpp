#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/options/common.hpp"
#include "cli/options/level_input.hpp"
#include "cli/options/output.hpp"
#include "cli/options/threads.hpp"
#include "cli/pack/pack_job.hpp"
#include "cli/pack/recipe_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::cli {
namespace {

/// But for those that say which database is meant.
std::vector<std::string> options_but(const Usage& usage, std::initializer_list<std::string_view> allowed) {
  std::vector<std::string> names;
  for (const Option& option : usage.options()) {
    if (option.name != "--db" && option.name != config_option &&
        std::ranges::count(allowed, option.name) == 0)
      names.push_back(option.name);
  }
  return names;
}

class PackCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "The levels rise in difficulty, bring in each mechanic with a lesson, and differ from their "
        "neighbours. "
        "--band also takes quotas, as in --band easy:10,medium:15,hard:5. The extension of --out chooses the "
        "format. A .html plays offline, .pdf prints, .json and .jsonl load into a game, and .csv is a "
        "spreadsheet. "
        "A .txt holds level files, .links Snakefall links, and .in a contest's input with its .out answers. "
        "Places count from 1.");
    const Value<std::size_t> place = count<std::size_t>(1, largest_pack);
    usage.list("LEVEL", job_.given_levels, path("LEVEL"),
               "Paths or ids to pack in this order, instead of choosing");
    add_level_option(usage, job_.given_places);
    add_db_option(usage, job_.database);
    add_stored_games(usage, catalog, job_.database);
    choice_names_ = usage.group([&] { add_choice_options(usage, job_.choice, catalog); });
    usage.option("--recipe", job_.recipe, path(),
                 "Build a game of worlds or days, and keep its boards in a .lock beside this");
    usage.option("--daily", job_.days, Value<Days>{{"FROM..TO"}, parse_days},
                 "A level for each day, rising from Monday to Sunday or as the recipe says");
    job_.outputs.add_to(usage, catalog);
    usage.option("--title", job_.title, text(), "The heading of the page or booklet")
        .shown_default("the name");
    usage.option("--author", job_.author, text(), "Who made the pack, and its levels that name nobody");
    usage.option("--name", job_.name, text("PACK"), "Save the pack in the database under this name");
    usage.flag("--replace", job_.replaces,
               "Let --name replace a saved pack, and a recipe or its lock file overrule edits");
    usage.flag("--list", lists_, "List the saved packs");
    usage.option("--from", job_.from, text("PACK"),
                 "Export or edit a saved pack; a larger --count adds to its end");
    usage.option("--rename", new_name_, text("PACK"), "Give the pack of --from this name");
    usage.option("--delete", deleted_, text("PACK"), "Delete a saved pack, but not its levels");
    usage.comma_list("--swap", job_.swaps, place, "Put another level that fits in these places");
    usage.list("--put", job_.puts, place_and(text("ID|PATH")),
               "Put this level in that place, instead of the one there");
    usage.list("--move", job_.moves, place_and(place), "Move a level from one place to another");
    usage.comma_list("--remove", job_.removals, place, "Take out the levels in these places");
    usage
        .option("--time", job_.time, duration(),
                "The longest that generating looks for one kind of level, or solving for a given one")
        .shown_default("1m for generating");
    job_.model_option.add_to(usage);
    threads_.add_to(usage);
    job_.budget.add_to(usage);
    usage.config_file();
    usage.example("pack --game snakebird --count 30 --out pack.html", "A pack to play in a browser");
    usage.example("pack --band easy:8,medium:8,hard:4 --name spring --out spring.pdf --out spring.json",
                  "Save a pack with band quotas, as a booklet and for a game engine");
    usage.example("pack --from spring --swap 4 --put 9=bridge.level", "Change two places of it");
    usage.example("pack --recipe game.toml --out game.html", "Generate and build a whole game");
    usage.example("pack --daily 2027-01-04..2027-01-31 --name daily --out daily.html",
                  "Four weeks of daily levels");
  }

  ExitCode run(Usage& usage) override {
    const PackRecipe recipe =
        job_.recipe ? read_recipe_file(*job_.recipe, usage, catalog, job_.theme) : PackRecipe{};
    if (job_.recipe) declare_files(usage);
    check_options(usage);
    settle_choice(usage);
    if (lists_) {
      list_packs(db::Store(job_.database, db::Access::read, catalog));
    } else if (deleted_) {
      db::Store(job_.database, db::Access::write, catalog).delete_pack(*deleted_);
      note(fmt::format("Deleted the pack '{}'. Its levels are still stored.", terminal_safe(*deleted_)));
    } else if (new_name_) {
      db::Store(job_.database, db::Access::write, catalog).rename_pack(job_.from.value_or(""), *new_name_);
      note(fmt::format("Renamed the pack to '{}'.", terminal_safe(*new_name_)));
    } else if (job_.recipe) {
      threads_.run([&] { build_recipe(recipe, job_); });
    } else if (job_.days) {
      threads_.run([&] { extend_daily(job_); });
    } else if (job_.from) {
      threads_.run([&] { edit_saved(job_); });
    } else if (!job_.given_levels.empty()) {
      pack_given(job_);
    } else {
      threads_.run([&] { choose_anew(job_); });
    }
    return job_.is_whole ? ExitCode::done : ExitCode::failed;
  }

 private:
  void check_options(const Usage& usage) {
    const auto refuse = [&](std::string_view source, const std::vector<std::string>& others) {
      for (const std::string& other : others) {
        if (usage.given(source) && usage.given(other))
          throw InputError(
              fmt::format("{} takes no {}", source == "LEVEL" ? "a pack of given levels" : source, other));
      }
    };
    const auto choosing_but = [&](std::initializer_list<std::string_view> allowed) {
      std::vector<std::string> names = usage.given_of(choice_names_);
      for (const std::string_view name : allowed) std::erase(names, name);
      return names;
    };
    for (const char* edit : {"--swap", "--put", "--move", "--remove"}) {
      if (usage.given(edit) && !job_.from && !job_.recipe)
        throw InputError(fmt::format("{} needs --from or --recipe", edit));
      refuse("--daily", {edit});
      job_.is_editing |= usage.given(edit);
    }
    job_.is_editing |= job_.from && usage.given("--count");
    // A game's file only says how the pack's levels are to look.
    const Game* game = job_.choice.filter.game;
    const std::string_view edition = game != nullptr && !game->about().source.empty() ? "--game" : "";
    refuse("--from",
           job_.is_editing ? choosing_but({edition, "--count", "--seed"}) : choosing_but({edition}));
    refuse("--recipe", choosing_but({}));
    refuse("--recipe", {"--from", "LEVEL"});
    refuse("LEVEL", choosing_but({"--game"}));
    refuse("LEVEL", {"--from", "--daily"});
    refuse("--daily", {"--count", "--curve"});
    refuse("--move", {"--remove"});
    if (job_.days && job_.days->count() > largest_pack)
      throw InputError(fmt::format("a pack holds {} at most", count_text(largest_pack, "level")));
    if (usage.given("--level") && job_.given_levels.empty())
      throw InputError("--level needs a file of levels");
    if (new_name_ && !job_.from) throw InputError("--rename needs --from");
    refuse("--delete", options_but(usage, {"--delete"}));
    refuse("--rename", options_but(usage, {"--rename", "--from"}));
    if (job_.name) db::require_pack_name(*job_.name);
    job_.outputs.check();
  }

  void settle_choice(const Usage& usage) {
    job_.choice = checked_choice(job_.choice, usage);
    if (job_.from && usage.given("--count")) job_.count = job_.choice.spec.count;
    if (usage.given("--seed")) job_.seed = job_.choice.spec.seed;
    std::vector<std::string> words;
    for (const std::string& name : usage.given_of(choice_names_))
      words.push_back(fmt::format("{} {}", name, fmt::join(usage.find(name)->given, ",")));
    job_.typed_choice = fmt::to_string(fmt::join(words, " "));
  }

  PackJob job_{catalog};
  std::vector<std::string> choice_names_;
  std::optional<std::string> new_name_;
  std::optional<std::string> deleted_;
  bool lists_ = false;
  ThreadsOption threads_;
};

}  // namespace

std::unique_ptr<Command> make_pack_command(Catalog& catalog) {
  return std::make_unique<PackCommand>(catalog);
}

}  // namespace levelsmith::cli
