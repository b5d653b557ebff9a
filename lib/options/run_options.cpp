#include "options/run_options.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <set>

#include "engine/core/error.hpp"
#include "engine/core/number_text.hpp"
#include "engine/core/text.hpp"
#include "engine/game/designer.hpp"
#include "options/filter.hpp"
#include "options/record.hpp"

namespace levelsmith::options {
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

Value<std::pair<std::string, Range<int>>> object_count_value() {
  return {{"NAME=RANGE"}, [](std::string_view text) {
            const std::size_t equals = text.find('=');
            if (equals == std::string_view::npos)
              throw InputError(fmt::format("'{}' is not like crate=2..3", text));
            return std::pair(lower_case(trimmed(text.substr(0, equals))),
                             count_range().parse(text.substr(equals + 1)));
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

void add_board_options(Usage& usage, RunOptions& run, Catalog& catalog) {
  Recipe& recipe = run.recipe;
  add_game_option(usage, catalog, recipe.game, "The game to make levels for");
  usage.option("--count", recipe.count, count<std::uint64_t>(1, most_levels), "How many new levels to store")
      .shown_default(
          fmt::format("{}, or {} with --objective", Recipe::usual_count, Recipe::usual_best_count));
  usage.option("--size", recipe.size, board_size(), "The board's size").shown_default("the game's own");
  add_count_options(usage, recipe.counts, catalog);
  add_floor_plan_options(usage, recipe.floor_plan);
  usage.comma_list("--objects", run.objects, object_count_value(),
                   "How many of an object, in a game from a file");
  std::set<std::string_view> hazards;
  for (const Game* game : catalog.games()) {
    for (const Tile& tile : game->about().tiles) {
      if (tile.role == Role::hazard && !tile.is_rare) hazards.insert(tile.noun);
    }
  }
  usage.option("--hazards", recipe.hazards, count_range(),
               fmt::format("How many {}s", fmt::join(hazards, "s or ")));
  usage
      .option("--edges", recipe.has_open_edges, choice<bool>({{"open", true}, {"walled", false}}),
              "Whether a level must play the same with any amount of air around it")
      .shown_default("the game's own");
  usage.list("--from", run.from, path("PATH|ID"), "Vary these levels, from files or the database");
  usage.option("--level", run.places, count_range(1), "Only these levels of each file of --from");
  usage.option("--template", run.template_file, path(),
               "A board whose cells are fixed, but for those marked '?'");
}

void add_target_options(Usage& usage, RunOptions& run, Catalog& catalog) {
  Recipe& recipe = run.recipe;
  usage.comma_list("--band", recipe.bands, quota_value(),
                   "Aim at these bands, with a count for each if given");
  usage.option("--difficulty", recipe.difficulty, number_range(0, 100),
               "Aim at this difficulty, from 0 to 100");
  usage.option("--length", recipe.length, count_range(), "Aim at shortest solutions this long");
  usage.option("--branching", recipe.branching, number_range(), "Aim at this many safe moves a state");
  usage.option("--counter-moves", recipe.counter_moves, count_range(),
               "Aim at this many moves that look like a step back");
  usage.comma_list("--tag", recipe.tags, tag_value(catalog), "Aim at levels with all of these tags");
  usage.comma_list("--without-tag", recipe.without_tags, tag_value(catalog),
                   "Aim at levels with none of these tags");
  usage.option("--teach", recipe.lesson, tag_value(catalog),
               "Make lessons: short, for beginners, and impossible without the mechanic of this tag");
  usage.comma_list("--known", recipe.known, tag_value(catalog),
                   "The tags of the other mechanics that a lesson may need");
  usage.add_check([&recipe, &catalog] {
    for (const auto* tags : {&recipe.tags, &recipe.without_tags, &recipe.known}) require_tags(*tags, catalog);
    if (!recipe.lesson.empty()) require_tags({recipe.lesson}, catalog);
  });
  usage.option("--objective", recipe.objective,
               choice<Objective>({{"length", Objective::length}, {"difficulty", Objective::difficulty}}),
               "Spend the whole budget, and keep the levels that have most of this");
  usage
      .option("--min-distance", recipe.min_distance, number(0, 0.9),
              "How much a level's solution and board must each differ from any other's; 0 allows near twins")
      .shown_default(fmt::format("{}", recipe.min_distance));
  usage.flag("--no-polish", run.skips_polish, "Keep idle hazards, padding and stray terrain");
}

void add_search_options(Usage& usage, RunOptions& run) {
  Recipe& recipe = run.recipe;
  usage
      .option("--method", recipe.method,
              choice<Method>({{"mutate", Method::mutate}, {"random", Method::random}}),
              "How boards are proposed")
      .shown_default("mutate");
  usage
      .option("--seed", recipe.seed, count<std::uint64_t>(), "The same seed and options give the same levels")
      .shown_default("1");
  usage.option("--candidates", recipe.candidates, count<std::uint64_t>(1),
               "Stop after trying this many boards");
  usage.option("--time", recipe.time, duration(), "Stop after this long")
      .shown_default(fmt::format("none, or {}s with --objective", Recipe::usual_objective_time.count()));
  usage.option("--shard", recipe.share, shard_value(),
               "Do part I of N of the work, the count and the candidates");
  add_budget_options(usage, recipe.max_states, run.max_memory)
      .shown_default(count_text(UpperBounds{}.usual_states) +
                     ", or more for many pieces and for large levels to vary");
  usage.option("--model", run.model_file, path(), "Rate by the weights that `calibrate` wrote to this file")
      .shown_default("the built-in model");
}

}  // namespace

void add_run_options(Usage& usage, RunOptions& run, Catalog& catalog) {
  add_board_options(usage, run, catalog);
  add_target_options(usage, run, catalog);
  add_search_options(usage, run);
}

Option& add_budget_options(Usage& usage, std::optional<std::uint64_t>& states,
                           std::optional<std::uint64_t>& memory) {
  Option& first =
      usage.option("--max-states", states, count<std::uint64_t>(1),
                   "Give up on a level past this many states, once the depth in hand is finished");
  usage.option("--max-memory", memory, bytes(), "The most memory, for the program and all its searches")
      .shown_default("half of the machine's");
  return first;
}

Json run_options_record(const RunOptions& run) {
  const Recipe& recipe = run.recipe;
  const Recipe usual;
  std::vector<std::string> bands;
  bands.reserve(recipe.bands.size());
  for (const auto& [band, quota] : recipe.bands)
    bands.push_back(std::string(name_of(band)) + (quota ? fmt::format(":{}", *quota) : ""));
  std::vector<std::string> objects;
  objects.reserve(run.objects.size());
  for (const auto& [name, range] : run.objects)
    objects.push_back(fmt::format("{}={}", name, range_text(range)));
  RecordWriter writer;
  writer.add("game", recipe.game);
  writer.add("count", recipe.count);
  writer.add("size", recipe.size);
  for (const auto& [name, range] : recipe.counts) writer.add(name, range);
  writer.add("symmetry", recipe.floor_plan.symmetry);
  writer.add("floor", recipe.floor_plan.floor);
  writer.add("objects", objects);
  writer.add("hazards", recipe.hazards);
  if (recipe.has_open_edges) writer.add<std::string>("edges", *recipe.has_open_edges ? "open" : "walled");
  writer.add("from", run.from);
  writer.add("level", run.places);
  writer.add("template", run.template_file);
  writer.add("band", bands);
  writer.add("difficulty", recipe.difficulty);
  writer.add("length", recipe.length);
  writer.add("branching", recipe.branching);
  writer.add("counter-moves", recipe.counter_moves);
  writer.add("tag", recipe.tags);
  writer.add("without-tag", recipe.without_tags);
  writer.add("teach", recipe.lesson);
  writer.add("known", recipe.known);
  writer.add("objective", recipe.objective);
  writer.add("min-distance", recipe.min_distance, usual.min_distance);
  writer.add("no-polish", run.skips_polish);
  writer.add("method", recipe.method, usual.method);
  writer.add("seed", recipe.seed, usual.seed);
  writer.add("candidates", recipe.candidates);
  writer.add("time", recipe.time);
  writer.add<std::string>("shard", fmt::format("{}/{}", recipe.share.index, recipe.share.of), "1/1");
  writer.add("max-states", recipe.max_states);
  writer.add("max-memory", run.max_memory);
  writer.add("model", run.model_file);
  return writer.record();
}

}  // namespace levelsmith::options
