#include "cli/options/recipe_options.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <set>

#include "cli/options/common.hpp"
#include "cli/options/level_lookup.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/whole_file.hpp"
#include "engine/game/designer.hpp"
#include "formats/read/reader.hpp"
#include "games/registry.hpp"

namespace levelsmith::cli {
namespace {

using generation::Method;
using generation::Objective;
using generation::Recipe;

constexpr std::uint64_t most_levels = 1'000'000'000;

Value<generation::Quota> quota_value() {
  const Value<Band> band = band_value();
  return {{"BAND[:N]", band.hint.choices}, [band](std::string_view text) {
            const std::size_t colon = text.find(':');
            generation::Quota quota{band.parse(text.substr(0, colon))};
            if (colon != std::string_view::npos)
              quota.count = parse_count(text.substr(colon + 1), 0, most_levels);
            return quota;
          }};
}

Value<generation::Share> shard_value() {
  return {{"I/N"}, [](std::string_view text) {
            constexpr int most_shards = 1'000'000;
            const std::size_t slash = text.find('/');
            if (slash == std::string_view::npos) throw InputError(fmt::format("'{}' is not like 2/8", text));
            const auto of = static_cast<int>(parse_count(text.substr(slash + 1), 1, most_shards));
            return generation::Share{static_cast<int>(parse_count(text.substr(0, slash), 1, of)), of};
          }};
}

}  // namespace

void RecipeOptions::add_to(Usage& usage) {
  const std::size_t first = usage.options().size();
  add_board_options(usage);
  add_target_options(usage);
  add_search_options(usage);
  for (std::size_t i = first; i < usage.options().size(); ++i) names_.push_back(usage.options()[i].name);
}

void RecipeOptions::add_board_options(Usage& usage) {
  add_game_option(usage, recipe_.game, "The game to make levels for");
  usage.option("--count", recipe_.count, count<std::uint64_t>(1, most_levels), "How many new levels to store")
      .shown_default(
          fmt::format("{}, or {} with --objective", Recipe::usual_count, Recipe::usual_best_count));
  usage.option("--size", recipe_.size, board_size(), "The board's size").shown_default("the game's own");
  std::set<std::string_view> hazards;
  for (const Game* game : all_games()) {
    for (const auto& [name, help] : game->about().counts) {
      const auto [count, is_new] = recipe_.counts.try_emplace(std::string(name));
      if (is_new) usage.option("--" + count->first, count->second, count_range(), std::string(help));
    }
    for (const char tile : game->about().tiles_of(Role::hazard))
      hazards.insert(game->about().find_tile(tile)->noun);
  }
  usage.option("--hazards", recipe_.hazards, count_range(),
               fmt::format("How many {}s", fmt::join(hazards, "s or ")));
  usage
      .option("--edges", recipe_.has_open_edges, choice<bool>({{"open", true}, {"walled", false}}),
              "Whether a level must play the same with any amount of air around it")
      .shown_default("the game's own");
  usage.list("--from", from_, path("PATH|ID"), "Vary these levels, from files or the database");
  usage.option("--template", template_, path(), "A board whose cells are fixed, but for those marked '?'");
}

void RecipeOptions::add_target_options(Usage& usage) {
  usage.comma_list("--band", recipe_.bands, quota_value(),
                   "Aim at these bands, with a count for each if given");
  usage.option("--difficulty", recipe_.difficulty, number_range(0, 100),
               "Aim at this difficulty, from 0 to 100");
  usage.option("--length", recipe_.length, count_range(), "Aim at shortest solutions this long");
  usage.option("--branching", recipe_.branching, number_range(), "Aim at this many safe moves a state");
  usage.comma_list("--tag", recipe_.tags, tag_value(), "Aim at levels with all of these tags");
  usage.comma_list("--without-tag", recipe_.without_tags, tag_value(),
                   "Aim at levels with none of these tags");
  usage.option("--teach", recipe_.lesson, tag_value(),
               "Make lessons: short, for beginners, and impossible without the mechanic of this tag");
  usage.comma_list("--known", recipe_.known, tag_value(),
                   "The tags of the other mechanics that a lesson may need");
  usage.option("--objective", recipe_.objective,
               choice<Objective>({{"length", Objective::length}, {"difficulty", Objective::difficulty}}),
               "Spend the whole budget, and keep the levels that have most of this");
  usage
      .option("--min-distance", recipe_.min_distance, number(0, 0.9),
              "How much a level's solution and board must each differ from any other's; 0 allows near twins")
      .shown_default(fmt::format("{}", recipe_.min_distance));
  usage.flag("--no-polish", no_polish_, "Keep idle hazards, padding and stray terrain");
}

void RecipeOptions::add_search_options(Usage& usage) {
  usage
      .option("--method", recipe_.method,
              choice<Method>({{"mutate", Method::mutate}, {"random", Method::random}}),
              "How boards are proposed")
      .shown_default("mutate");
  usage
      .option("--seed", recipe_.seed, count<std::uint64_t>(),
              "The same seed and options give the same levels")
      .shown_default("1");
  usage.option("--candidates", recipe_.candidates, count<std::uint64_t>(1),
               "Stop after trying this many boards");
  usage.option("--time", recipe_.time, duration(), "Stop after this long")
      .shown_default(fmt::format("none, or {}s with --objective", Recipe::usual_objective_time.count()));
  usage.option("--shard", recipe_.share, shard_value(),
               "Do part I of N of the work, the count and the candidates");
  budget_.add_to(usage, UpperBounds{}.usual_states)
      .shown_default(count_text(UpperBounds{}.usual_states) +
                     ", or more for many pieces and for large levels to vary");
  model_.add_to(usage);
}

std::string RecipeOptions::saved(const Usage& usage) const {
  nlohmann::json given = nlohmann::json::object();
  for (const std::string& name : names_) {
    if (usage.given(name)) given[name] = usage.find(name)->given;
  }
  return given.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void RecipeOptions::restore(Usage& usage, const std::string& saved) {
  const nlohmann::json given = nlohmann::json::parse(saved);
  for (const auto& [name, values] : given.items()) {
    for (const auto& value : values) usage.set(name, value.get<std::string>());
  }
}

Recipe RecipeOptions::recipe(const Usage& usage, const std::string& database) const {
  Recipe recipe = recipe_;
  if (!from_.empty()) {
    for (FoundLevel& found : LevelLookup{database, recipe_.game}.all(from_)) {
      if (recipe.game != nullptr && recipe.game != found.level.game) {
        throw InputError(fmt::format("--from: {} is a level of {}, not {}", found.title(),
                                     found.level.game->name(), recipe.game->name()));
      }
      recipe.game = found.level.game;
      recipe.levels.push_back(std::move(found.level.board));
    }
  }
  if (!template_.empty()) {
    recipe.board_template = read_template(read_whole_file(template_, 1), template_, all_games(), recipe.game);
    recipe.game = recipe.board_template->game;
  }
  if (recipe.game == nullptr) throw InputError("generate needs --game, such as --game snakebird");
  const Budget budget = budget_.budget();
  if (usage.given("--max-states")) recipe.max_states = budget.max_states;
  recipe.max_memory = budget.max_memory;
  recipe.polish = !no_polish_;
  recipe.model = model_.model_for(database);
  return recipe;
}

}  // namespace levelsmith::cli
