#include "db/curation/worlds.hpp"

#include <algorithm>
#include <iterator>
#include <span>

#include "db/curation/picking.hpp"

namespace levelsmith::db {
namespace {

void fill_world(Store& store, Arrangement& pack, const RecipeWorld& world, Choice choice,
                const Supplier& supplier) {
  const std::vector<std::size_t> own = pack.places_of(world.title);
  const auto is_empty = [&](std::size_t index) { return pack.places[index].rated.id.empty(); };
  const auto empty = static_cast<std::size_t>(std::ranges::count_if(own, is_empty));
  if (empty == 0) return;
  const auto first = static_cast<std::size_t>(std::ranges::find_if(own, is_empty) - own.begin());
  const std::vector<RatedLevel> earlier = pack.levels(own[first]);
  const std::set<std::string> used = pack.ids_ever();
  const bool is_new = empty + world.pins.size() == own.size();
  if (!is_new && first + empty == own.size()) {
    supplier.supply(store, choice, empty, used);
    std::size_t next = first;
    for (RatedLevel& level : following_levels(store, earlier, empty, choice, used))
      pack.places[own[next++]].rated = std::move(level);
    return;
  }
  // The empty places take their part of a whole new curve.
  if (choice.spec.count != own.size()) choice.spec.quotas.clear();
  choice.spec.count = own.size();
  const std::vector<RatedLevel> curve = supply_whole_curve(store, earlier, choice, used, supplier);
  for (std::size_t i = first; i < std::min(own.size(), curve.size()); ++i) {
    if (is_empty(own[i])) pack.places[own[i]].rated = curve[i];
  }
}

}  // namespace

std::vector<RatedLevel> supply_whole_curve(Store& store, const std::vector<RatedLevel>& earlier,
                                           const Choice& choice, const std::set<std::string>& used,
                                           const Supplier& supplier) {
  supplier.supply_curve(store, choice, used);
  // With new lessons the choice is another, which may call for more.
  constexpr int most_rounds = 3;
  for (int round = 1;; ++round) {
    std::vector<RatedLevel> curve = choose_levels(find_candidates(store, choice, used), choice.spec, earlier);
    Pack trial{.levels = earlier};
    trial.levels.insert(trial.levels.end(), curve.begin(), curve.end());
    if (round == most_rounds || choice.spec.curve != Curve::teach ||
        !supplier.supply_lessons(store, trial, earlier.size(), choice, round == 1))
      return curve;
  }
}

void fill_worlds(Store& store, Arrangement& pack, const Supplier& supplier) {
  const std::span<const RecipeWorld> worlds = pack.recipe.worlds;
  for (std::size_t i = 0; i < worlds.size(); ++i) {
    Choice choice = pack.choice_for({.origin = worlds[i].title});
    choice.spec.own_tags = choice.filter.tags;
    for (const RecipeWorld& later : worlds.subspan(i + 1))
      std::ranges::copy(later.choice.filter.tags, std::back_inserter(choice.spec.later_tags));
    fill_world(store, pack, worlds[i], std::move(choice), supplier);
  }
  note_lacking_levels(pack);
}

void supply_swaps(Store& store, const Arrangement& pack, const std::set<std::size_t>& indexes,
                  const Supplier& supplier) {
  for (const RecipeWorld& world : pack.recipe.worlds) {
    const auto count = std::ranges::count_if(pack.places_of(world.title),
                                             [&](std::size_t index) { return indexes.contains(index); });
    if (count > 0) supplier.supply(store, world.choice, count, pack.ids_ever());
  }
}

void note_lacking_levels(Arrangement& pack) {
  const auto is_empty = [](const PackPlace& place) { return place.rated.id.empty(); };
  for (RecipeWorld& world : pack.recipe.worlds) {
    world.lacking += std::ranges::count_if(
        pack.places, [&](const PackPlace& place) { return is_empty(place) && place.origin == world.title; });
  }
  std::erase_if(pack.places, is_empty);
}

}  // namespace levelsmith::db
