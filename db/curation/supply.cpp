#include "db/curation/supply.hpp"

#include <algorithm>
#include <cmath>

#include "engine/design/generate/generator.hpp"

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

Supplier Supplier::brief() const {
  constexpr std::chrono::milliseconds longest_search = std::chrono::seconds(20);
  Supplier shorter = *this;
  shorter.defaults.time = std::min(defaults.time.value_or(longest_search), longest_search);
  shorter.defaults.gives_up_soon = true;
  return shorter;
}

bool Supplier::supply(Store& store, const Choice& choice, std::size_t count,
                      const std::set<std::string>& used) const {
  const auto count_unused = [&] {
    std::size_t found = 0;
    store.for_each(
        {.filter = packable(choice.filter), .limit = count + used.size()},
        [&](const RatedLevel& level) { found += can_be_packed(level) && !used.contains(level.id) ? 1 : 0; });
    return found;
  };
  const std::size_t found = count_unused();
  return found >= count || (make(store, choice, count - found) > 0 && count_unused() >= count);
}

std::size_t Supplier::make(Store& store, const Choice& choice, std::size_t count) const {
  const Filter& filter = choice.filter;
  // A new level could have no game, marks or likeness that was asked for.
  if (filter.game == nullptr || !filter.labels.empty() || filter.only_kept || filter.like) return 0;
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
  for (const Band band : filter.bands) {
    const Range<double> span = difficulty_span({.bands = {band}, .difficulty = filter.difficulty});
    if (span.low <= span.high) recipe.bands.push_back({band});
  }
  if (recipe.bands.empty() && !filter.bands.empty()) return 0;
  recipe.tags = filter.tags;
  recipe.without_tags = filter.without_tags;
  recipe.count = levels_made_for_each * count;
  // A seed that has been used would first find the same levels again.
  recipe.seed = choice.spec.seed + store.count({.rejected = std::nullopt});
  const std::size_t made = generate_into(store, recipe);
  on_added(recipe, made);
  return made;
}

void Supplier::make_lessons(Store& store, const Choice& choice, const Game& game, const std::string& tag,
                            const KnownMechanics& known) const {
  // Lessons are small and quick to make, and the gentlest of a few is much gentler.
  constexpr std::uint64_t lessons_made = 4;
  generation::Recipe recipe = brief().defaults;
  recipe.game = &game;
  recipe.lesson = tag;
  std::ranges::copy_if(known, std::back_inserter(recipe.known), [&](const std::string& other) {
    return std::ranges::count(choice.filter.without_tags, other) == 0 &&
           std::ranges::count(game.about().mechanics, other, &Mechanic::tag) > 0;
  });
  for (const auto& [name, range] : choice.filter.counts) {
    if (range.high) recipe.counts[name] = {.high = range.high};
  }
  recipe.count = lessons_made;
  recipe.seed = choice.spec.seed + store.count({.rejected = std::nullopt});
  on_added(recipe, generate_into(store, recipe));
}

bool Supplier::supply_curve(Store& store, const Choice& choice, const std::set<std::string>& used) const {
  Choice part = choice;
  bool meets_quotas = true;
  for (const auto& [band, quota] : choice.spec.quotas) {
    part.filter.bands = {band};
    meets_quotas &= supply(store, part, quota, used);
  }
  if (!meets_quotas || !supply(store, choice, choice.spec.count, used)) return false;
  // A narrow range is slow to search, so each stretch is only made sure of one level. But a wide search
  // seldom aims as low as the first steps of a game, and those are quick to make.
  const Range<double> range = difficulty_span(choice.filter);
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
  return true;
}

}  // namespace levelsmith::db
