// The database, through the options of `query` and `generate`.
#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "db/run_record.hpp"
#include "db/run_writer.hpp"
#include "engine/core/error.hpp"
#include "options/record.hpp"
#include "options/run_options.hpp"
#include "web/server/level_json.hpp"
#include "web/server/routes.hpp"

namespace levelsmith::web {
namespace {

constexpr std::uint64_t cards_a_page = 24;
constexpr std::uint64_t most_generated = 1000;

/// A point for each length and whole difficulty, with its number of levels.
Json plot_json(const db::Store& store, const Filter& filter) {
  std::map<std::pair<int, int>, std::uint64_t> counts;
  store.tally(filter, [&](const Tally& tally) {
    if (tally.length && tally.difficulty)
      counts[{*tally.length, static_cast<int>(*tally.difficulty)}] += tally.levels;
  });
  Json points = Json::array();
  for (const auto& [point, levels] : counts) points.push_back({point.first, point.second, levels});
  return points;
}

/// The generator's refusals name options, which on the page are fields.
generation::Plan plan_for_page(generation::Recipe recipe, const Call& call) try {
  return generation::make_plan(std::move(recipe), call.budget.stop);
} catch (const InputError& error) {
  std::string message = error.what();
  for (auto at = message.find("--"); at != std::string::npos; at = message.find("--")) message.erase(at, 2);
  throw InputError(message);
}

}  // namespace

Json describe_filters(Catalog& catalog) {
  options::Usage usage;
  Filter filter;
  add_filter_options(usage, filter, catalog);
  add_status_option(usage, filter);
  Json list = Json::array();
  for (const options::Option& option : usage.options()) {
    list.push_back({{"name", option.name.substr(2)},
                    {"help", option.help},
                    {"isFlag", option.kind == options::Option::Kind::flag},
                    {"placeholder", option.hint.placeholder},
                    {"choices", option.hint.choices}});
  }
  return list;
}

Json route::browse(const Call& call) {
  options::Usage usage;
  db::Query query;
  add_filter_options(usage, query.filter, call.workbench.catalog);
  add_status_option(usage, query.filter);
  set_fields(usage, call.request.at("filters"));
  if (call.request.contains("run")) query.filter.run = call.request.at("run").get<db::RunId>();
  if (!query.filter.like) query.sort = {db::SortKey{.descending = true}};
  if (!call.text("sort").empty()) query.sort = {db::parse_sort_key(call.text("sort"))};
  // By id and not by number, as a mark may have taken some of them out of the list.
  const auto shown = call.request.value("shown", std::set<std::string>{});
  query.limit = shown.size() + cards_a_page + 1;

  Json page{{"total", 0}, {"more", false}, {"cards", Json::array()}, {"plot", Json::array()}};
  if (!std::filesystem::exists(call.workbench.database)) return page;
  const db::Store store(call.workbench.database, db::Access::read, call.workbench.catalog);
  store.in_snapshot([&] {
    std::vector<RatedLevel> levels;
    store.for_each(query, [&](RatedLevel& level) {
      if (!shown.contains(level.id)) levels.push_back(std::move(level));
    });
    page["more"] = levels.size() > cards_a_page;
    levels.resize(std::min<std::size_t>(levels.size(), cards_a_page));
    for (const RatedLevel& level : levels)
      page["cards"].emplace_back(card_json(level))["decision"] = name_of(store.marks_of(level.id).decision);
    page["total"] = store.count(query.filter);
    if (shown.empty()) page["plot"] = plot_json(store, query.filter);
  });
  return page;
}

Json route::generate(const Call& call) {
  options::Usage usage;
  options::RunOptions asked{.recipe = {.time = std::chrono::minutes(2)}};
  add_run_options(usage, asked, call.workbench.catalog);
  // The others could name a file, or lift a limit.
  for (const auto& [name, value] : call.request.at("options").items()) {
    constexpr std::array<std::string_view, 6> allowed{"game", "count", "band", "size", "tag", "seed"};
    if (std::ranges::count(allowed, name) == 0)
      throw InputError("the workbench does not generate with " + name);
  }
  set_fields(usage, call.request.at("options"));
  generation::Recipe recipe = asked.recipe;
  if (recipe.game == nullptr) throw InputError("choose a game");
  recipe.model = call.workbench.model;
  recipe.max_memory = call.budget.max_memory;
  const generation::Plan plan = plan_for_page(std::move(recipe), call);
  if (plan.count > most_generated) throw InputError("the workbench makes up to 1,000 levels at a time");

  db::Store store(call.workbench.database, db::Access::create, call.workbench.catalog);
  store.keep_game(plan.game());
  db::Run run = store.begin_run(db::recipe_text(plan), options::json_text(run_options_record(asked)));
  const auto on_tick = [&](const generation::Progress& progress) {
    call.send({{"made", progress.total_kept()}, {"planned", plan.count}});
  };
  const generation::Progress start = db::progress_of(run.checkpoint);
  db::RunWriter writer(store, run, plan, {[](const RatedLevel& /*level*/) {}, on_tick});
  const generation::Ending ending = generation::generate(plan, start, writer.destination(), call.budget.stop);
  writer.close(ending != generation::Ending::interrupted);
  return {{"made", db::progress_of(run.checkpoint).total_kept()}, {"run", run.id}};
}

}  // namespace levelsmith::web
