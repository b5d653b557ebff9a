#include "db/curation/worlds.hpp"

#include <algorithm>

#include "db/curation/picking.hpp"
#include "db/curation/world_curve.hpp"
#include "output/packs/lessons.hpp"

namespace levelsmith::db {
namespace {

/// Whether only lessons and pins come before that place in its world.
bool is_in_opening(const Arrangement& pack, const std::vector<std::size_t>& own, std::size_t place) {
  const Pack played{.levels = pack.levels(own[place])};
  std::set<std::string> lessons;
  for (const NewIdea& idea : new_ideas(played)) {
    if (idea.is_taught) lessons.insert(played.levels[idea.index].id);
  }
  return std::all_of(own.begin(), own.begin() + static_cast<std::ptrdiff_t>(place), [&](std::size_t index) {
    return !pack.places[index].pin.empty() || lessons.contains(pack.places[index].rated.id);
  });
}

void fill_world(Store& store, Arrangement& pack, const RecipeWorld& world, const Supplier& supplier) {
  const std::vector<std::size_t> own = pack.places_of(world.title);
  const auto is_empty = [&](std::size_t index) { return pack.places[index].rated.id.empty(); };
  const auto first = static_cast<std::size_t>(std::ranges::find_if(own, is_empty) - own.begin());
  if (first == own.size()) return;
  WorldSetting setting{.earlier = pack.levels(own[first]), .used = pack.ids_ever(), .most_lessons = 0};
  const bool opens = is_in_opening(pack, own, first);
  // The empty places take their part of a new curve for all that are not pinned.
  std::vector<std::size_t> curved;
  for (std::size_t i = first; i < own.size(); ++i) {
    const PackPlace& place = pack.places[own[i]];
    if (place.pin.empty()) curved.push_back(own[i]);
    if (!is_empty(own[i])) setting.fixed.push_back(place.rated);
    if (opens && setting.fixed.empty()) ++setting.most_lessons;
  }
  setting.goes_on = !opens && std::ranges::all_of(curved, is_empty);
  Choice choice = pack.choice_for(pack.places[own[first]]);
  std::map<Band, std::size_t>& quotas = choice.spec.quotas;
  if (choice.spec.count != curved.size() + world.pins.size() || setting.goes_on) quotas.clear();
  choice.spec.count = quotas.empty() ? curved.size() : own.size();
  const std::vector<RatedLevel> curve = supply_world(store, choice, setting, supplier);
  // With quotas, the pins take the places of levels of the curve.
  if (!quotas.empty()) curved = own;
  for (std::size_t i = 0; i < std::min(curved.size(), curve.size()); ++i) {
    if (is_empty(curved[i])) pack.places[curved[i]].rated = curve[i];
  }
}

}  // namespace

void fill_worlds(Store& store, Arrangement& pack, const Supplier& supplier) {
  for (const RecipeWorld& world : pack.recipe.worlds) fill_world(store, pack, world, supplier);
  note_lacking_levels(pack);
}

void supply_swaps(Store& store, const Arrangement& pack, const std::set<std::size_t>& indexes,
                  const Supplier& supplier) {
  // Each swap takes a level that the next cannot have.
  Arrangement trial = pack;
  for (const std::size_t index : indexes) {
    if (index >= trial.places.size() || !trial.places[index].pin.empty()) continue;
    const Choice choice = trial.choice_for(trial.places[index]);
    if (choice.teaches_all()) {
      supply_replacement(store, choice, trial.levels(), index, trial.ids_ever(), supplier);
    } else {
      supplier.supply(store, choice, 1, trial.ids_ever());
    }
    swap_levels(store, trial, {index});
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
