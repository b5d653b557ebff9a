#include "db/run_record.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "formats/write/level_file.hpp"
#include "options/record.hpp"

namespace levelsmith::db {
namespace {

using options::range_text;

nlohmann::json spec_record(const Game& game, const BoardSpec& spec) {
  nlohmann::json record{{"size", fmt::format("{}x{}", spec.size().rows, spec.size().cols)},
                        {"hazards", range_text(spec.hazards)}};
  // Released databases have these in the runs of every game, and a run is found again by its text.
  for (const char* name : {"birds", "bird_length", "fruit", "blocks", "portals"}) record[name] = "0..0";
  for (std::size_t i = 0; i < spec.counts.size(); ++i) {
    std::string name(game.about().counts[i].name);
    std::ranges::replace(name, '-', '_');
    record[name] = range_text(spec.counts[i]);
  }
  if (spec.start) record[spec.start_is_level ? "from" : "template"] = board_text(game, *spec.start);
  if (!spec.free.is_whole_board()) {
    for (const Cell cell : spec.free.cells()) record["free"].push_back(spec.size().index(cell));
  }
  return record;
}

}  // namespace

std::string recipe_text(const generation::Plan& plan) {
  const generation::Recipe& recipe = plan.recipe;
  nlohmann::json record{{"game", plan.game().name()},
                        {"method", name_of(recipe.method)},
                        {"seed", recipe.seed},
                        {"shard", fmt::format("{}/{}", recipe.share.index, recipe.share.of)},
                        {"count", plan.count},
                        {"length", range_text(recipe.length)},
                        {"branching", range_text(recipe.branching)},
                        {"polish", recipe.polish},
                        {"min_distance", recipe.min_distance},
                        {"max_states", plan.budget.max_states},
                        {"rating", recipe.model.version}};
  for (const BoardSpec& spec : plan.specs) record["boards"].push_back(spec_record(plan.game(), spec));
  for (const generation::Lane& lane : plan.lanes) {
    record["difficulties"].push_back(fmt::format("{}:{}", range_text(lane.difficulty), lane.most_levels));
  }
  if (!recipe.counter_moves.is_everything()) record["counter_moves"] = range_text(recipe.counter_moves);
  for (const auto& [name, range] : recipe.counts) {
    if (!plan.game().about().source.empty() && !range.is_everything())
      record["objects"][name] = range_text(range);
  }
  if (recipe.floor_plan.symmetry) record["symmetry"] = name_of(*recipe.floor_plan.symmetry);
  if (!recipe.floor_plan.floor.is_everything()) record["floor"] = range_text(recipe.floor_plan.floor);
  if (!recipe.tags.empty()) record["tags"] = recipe.tags;
  if (!recipe.without_tags.empty()) record["without_tags"] = recipe.without_tags;
  if (!recipe.lesson.empty()) record["lesson"] = recipe.lesson;
  if (plan.specs.front().has_open_edges) record["edges"] = "open";
  // The game may draw these anew for each level.
  for (const auto& [name, help] : plan.game().about().counts) {
    const auto asked = recipe.counts.find(name);
    if (plan.game().about().has_open_edges && (asked == recipe.counts.end() || !asked->second.high))
      record["drawn"].push_back(name);
  }
  if (plan.specs.front().has_free_size) record["drawn"].push_back("size");
  if (recipe.objective) record["objective"] = name_of(*recipe.objective);
  if (plan.candidates) record["candidates"] = *plan.candidates;
  if (plan.time) record["milliseconds"] = plan.time->count();
  return record.dump();
}

void take_defaults_of(const Run& run, generation::Recipe& recipe) {
  const nlohmann::json record = nlohmann::json::parse(run.recipe);
  if (record.value("rating", "") == "1") recipe.model = Model{1};
  if (record.contains("drawn") || record.contains("edges")) return;
  recipe.has_open_edges = false;
  if (!recipe.levels.empty()) return;
  recipe.max_states = record.at("max_states");
  for (const auto& [name, help] : recipe.game->about().counts) {
    std::string key(name);
    std::ranges::replace(key, '-', '_');
    const std::string range = record.at("boards").at(0).at(key);
    recipe.counts[std::string(name)] = {std::stoi(range), std::stoi(range.substr(range.rfind('.') + 1))};
  }
}

Checkpoint checkpoint_of(const generation::Progress& progress, bool finished) {
  nlohmann::json record{{"candidates", progress.candidates},
                        {"kept", progress.kept},
                        {"work", progress.work},
                        {"barren_work", progress.barren_work},
                        {"seconds", progress.seconds}};
  for (std::size_t i = 0; i < generation::reason_names.size(); ++i) {
    record["rejected"][std::string(generation::reason_names[i])] = progress.rejections.counts[i];
  }
  return {progress.next_unit, record.dump(), finished};
}

generation::Progress progress_of(const Checkpoint& checkpoint) {
  const nlohmann::json record = nlohmann::json::parse(checkpoint.progress);
  constexpr std::uint64_t none = 0;
  generation::Progress progress{.next_unit = checkpoint.next_unit,
                                .candidates = record.value("candidates", none),
                                .kept = record.value("kept", std::vector<std::uint64_t>{}),
                                .work = record.value("work", none),
                                .barren_work = record.value("barren_work", none),
                                .seconds = record.value("seconds", 0.0)};
  const nlohmann::json rejected = record.value("rejected", nlohmann::json::object());
  for (std::size_t i = 0; i < generation::reason_names.size(); ++i) {
    progress.rejections.counts[i] = rejected.value(std::string(generation::reason_names[i]), none);
  }
  return progress;
}

}  // namespace levelsmith::db
