#include "db/curation/supply.hpp"

#include <algorithm>
#include <cmath>

#include "engine/design/generate/generator.hpp"
#include "output/packs/lessons.hpp"

namespace levelsmith::db {
namespace {

/// So that the pack has a choice.
constexpr std::size_t levels_made_for_each = 2;
/// Unless shorter ones are asked for.
constexpr int shortest_made = 4;

std::size_t generate_into(Store& store, const generation::Recipe& recipe) {
  std::size_t added = 0;
  const auto recall = [&](const generation::Destination::Visit& visit) {
    for (const bool rejected : {false, true}) {
      store.for_each({.filter = {.game = recipe.game, .rejected = rejected, .status = Status::solved}},
                     [&](RatedLevel& level) { visit(std::move(level), false); });
    }
  };
  const auto deliver = [&](const generation::Delivery& delivery) {
    if (!delivery.added.empty()) added += std::ranges::count(store.insert(delivery.added), true);
  };
  generation::generate(generation::make_plan(recipe), {}, {.recall = recall, .deliver = deliver});
  return added;
}

}  // namespace

void Supplier::supply(Store& store, const Choice& choice, std::size_t count,
                      const std::set<std::string>& used) const {
  const Filter& filter = choice.filter;
  // A new level could have no game, marks or likeness that was asked for.
  if (filter.game == nullptr || !filter.labels.empty() || filter.only_kept || filter.like) return;
  std::size_t found = 0;
  store.for_each({.filter = packable(filter), .limit = count + used.size()},
                 [&](const RatedLevel& level) { found += used.contains(level.id) ? 0 : 1; });
  if (found >= count) return;

  generation::Recipe recipe = defaults;
  recipe.game = filter.game;
  recipe.size = filter.size;
  recipe.counts = filter.counts;
  recipe.floor_plan = filter.floor_plan;
  recipe.length = filter.length;
  if (!filter.length.low && filter.length.contains(shortest_made)) recipe.length.low = shortest_made;
  recipe.difficulty = filter.difficulty;
  recipe.counter_moves = filter.counter_moves;
  recipe.branching = filter.branching;
  for (const Band band : filter.bands) recipe.bands.push_back({band});
  recipe.tags = filter.tags;
  recipe.without_tags = filter.without_tags;
  recipe.count = levels_made_for_each * (count - found);
  // A seed that has been used would first find the same levels again.
  recipe.seed = choice.spec.seed + store.count({.rejected = std::nullopt});
  on_added(recipe, generate_into(store, recipe));
}

bool Supplier::supply_lessons(Store& store, const Pack& pack, std::size_t first, const Choice& choice,
                              bool betters) const {
  // Lessons are small, and found soon if at all.
  constexpr std::chrono::milliseconds longest_search = std::chrono::seconds(10);
  std::size_t added = 0;
  for (const auto& [index, tag, known, is_taught] : new_ideas(pack)) {
    const Game* game = pack.levels[index].level.game;
    const Filter made_so{.game = game, .tags = {tag}, .only_lessons = true};
    if (index < first || (is_taught && (!betters || store.count(made_so) > 0))) continue;
    generation::Recipe recipe = defaults;
    recipe.game = game;
    recipe.lesson = tag;
    recipe.known.assign(known.begin(), known.end());
    for (const auto& [name, range] : choice.filter.counts) {
      if (range.high == 0) recipe.counts[name] = range;
    }
    recipe.count = levels_made_for_each;
    recipe.time = std::min(defaults.time.value_or(longest_search), longest_search);
    recipe.seed = choice.spec.seed + store.count({.rejected = std::nullopt});
    const std::size_t made = generate_into(store, recipe);
    on_added(recipe, made);
    added += made;
  }
  return added > 0;
}

void Supplier::supply_curve(Store& store, const Choice& choice, const std::set<std::string>& used) const {
  Choice part = choice;
  for (const auto& [band, quota] : choice.spec.quotas) {
    part.filter.bands = {band};
    supply(store, part, quota, used);
  }
  supply(store, choice, choice.spec.count, used);
  // A narrow range is slow to search, so each stretch is only made sure of one level. But a wide search
  // seldom aims as low as the first steps of a game, and those are quick to make.
  Range<double> range = choice.filter.difficulty;
  if (const std::vector<Band>& bands = choice.filter.bands; !bands.empty()) {
    range.low = std::max(range.low.value_or(0), band_width * static_cast<int>(std::ranges::min(bands)));
    range.high = std::min(range.high.value_or(100),
                          band_width * (static_cast<int>(std::ranges::max(bands)) + 1) - 0.1);
  }
  if (choice.spec.quotas.empty() && range.high) {
    constexpr double usual_step = 5;
    const double low = range.low.value_or(0);
    const double width = *range.high - low;
    const std::size_t steps =
        std::clamp<std::size_t>(std::lround(std::max(0.0, width) / usual_step), 1, choice.spec.count);
    const auto edge = [&](std::size_t step) {
      return low + width * static_cast<double>(step) / static_cast<double>(steps);
    };
    for (std::size_t step = 0; step < steps; ++step) {
      part.filter.difficulty = {edge(step), edge(step + 1)};
      const bool is_wanted =
          part.filter.bands.empty() ||
          std::ranges::count(part.filter.bands, band_of((edge(step) + edge(step + 1)) / 2)) > 0;
      if (is_wanted) supply(store, part, edge(step) < band_width ? 3 : 1, used);
    }
  }
}

}  // namespace levelsmith::db
