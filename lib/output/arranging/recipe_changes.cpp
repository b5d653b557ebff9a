#include "output/arranging/recipe_changes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "output/packs/lessons.hpp"

namespace levelsmith {
namespace {

class RecipeFollower {
 public:
  RecipeFollower(Arrangement& pack, const PackRecipe& recipe, const RecipeLevels& levels)
      : pack_(pack), places_(pack.places), recipe_(recipe), levels_(levels) {}

  Disputes follow() {
    follow_title();
    follow_kind();
    if (!recipe_.days.empty()) {
      follow_days();
      return std::move(disputes_);
    }
    follow_renamed_worlds();
    follow_list_of_worlds();
    for (const RecipeWorld& world : recipe_.worlds) {
      follow_count(world);
      follow_filter(world);
    }
    follow_pins();
    title_all_worlds(places_);
    pack_.recipe = recipe_;
    return std::move(disputes_);
  }

 private:
  /// Past the end for a title that no world has.
  static std::size_t rank_in(const PackRecipe& recipe, const std::string& title) {
    return std::ranges::find(recipe.worlds, title, &RecipeWorld::title) - recipe.worlds.begin();
  }
  static const RecipeWorld* world_in(const PackRecipe& recipe, const std::string& title) {
    const std::size_t rank = rank_in(recipe, title);
    return rank < recipe.worlds.size() ? &recipe.worlds[rank] : nullptr;
  }

  void object_to_losing(const PackPlace& place, const std::string& cause) {
    if (place.by_hand)
      disputes_.push_back(
          fmt::format("{} would drop level {}, which was put there by hand", cause, place.rated.id));
  }

  void follow_title() {
    if (recipe_.title == pack_.recipe.title) return;
    if (pack_.title != pack_.recipe.title && pack_.title != recipe_.title)
      disputes_.push_back(
          fmt::format("the pack was given the title '{}', not '{}'", pack_.title, recipe_.title));
    pack_.title = recipe_.title;
  }

  void follow_kind() {
    if (places_.empty() || pack_.is_daily() != recipe_.days.empty()) return;
    disputes_.emplace_back(pack_.is_daily()
                               ? "it is a daily pack, and without --daily or [[day]] its days would go"
                               : "it is not a daily pack, and its levels would go");
    places_.clear();
  }

  /// The ranges go with the filters that they were cut from.
  void follow_days() {
    PackRecipe recipe = recipe_;
    if (have_same_filters(pack_.usual_day(), recipe.days[""]))
      recipe.weekday_ranges = pack_.recipe.weekday_ranges;
    pack_.recipe = std::move(recipe);
  }

  /// The worlds that the other recipe lacks, by the last one before them that it has.
  static std::map<std::optional<std::string>, std::vector<std::size_t>> own_worlds(const PackRecipe& recipe,
                                                                                   const PackRecipe& other) {
    std::map<std::optional<std::string>, std::vector<std::size_t>> gaps;
    std::optional<std::string> after;
    for (std::size_t i = 0; i < recipe.worlds.size(); ++i) {
      if (world_in(other, recipe.worlds[i].title) != nullptr) {
        after = recipe.worlds[i].title;
      } else {
        gaps[after].push_back(i);
      }
    }
    return gaps;
  }

  /// A renamed world is known by its place among those that kept their titles, where as many came as went.
  [[nodiscard]] std::vector<std::pair<std::size_t, std::size_t>> renamings() const {
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    auto come = own_worlds(recipe_, pack_.recipe);
    for (const auto& [after, gone] : own_worlds(pack_.recipe, recipe_)) {
      if (gone.size() != come[after].size()) continue;
      for (std::size_t i = 0; i < gone.size(); ++i) pairs.emplace_back(gone[i], come[after][i]);
    }
    // A recipe without worlds may get its first ones.
    if (pairs.empty() && pack_.recipe.worlds.size() == 1 && pack_.recipe.worlds.front().title.empty() &&
        !come[std::nullopt].empty())
      pairs.emplace_back(0, 0);
    return pairs;
  }

  void follow_renamed_worlds() {
    for (const auto& [was, is] : renamings()) {
      const std::string& title = recipe_.worlds[is].title;
      std::string& former = pack_.recipe.worlds[was].title;
      const std::vector<std::size_t> own = pack_.places_of(former);
      const bool was_retitled = !own.empty() && !former.empty() &&
                                std::ranges::count(places_, former, &PackPlace::world) == 0 &&
                                std::ranges::count(places_, title, &PackPlace::world) == 0;
      if (was_retitled) {
        disputes_.push_back(fmt::format("the world '{}' has become '{}', not '{}'", former,
                                        places_[own.front()].world, title));
      }
      for (PackPlace& place : places_) {
        if ((was_retitled ? place.origin : place.world) == former) place.world = title;
        if (place.origin == former) place.origin = title;
      }
      former = title;
    }
  }

  void follow_list_of_worlds() {
    for (PackPlace& place : places_) {
      // The recipe may take over a world that was made by hand.
      if (world_in(recipe_, place.world) != nullptr && world_in(pack_.recipe, place.world) == nullptr)
        place.origin = place.world;
    }
    std::erase_if(places_, [&](const PackPlace& place) {
      if (world_in(recipe_, place.origin) != nullptr) return false;
      object_to_losing(place, fmt::format("leaving out the world '{}'", place.origin));
      return true;
    });
    std::vector<std::size_t> ranks;
    for (const RecipeWorld& former : pack_.recipe.worlds) {
      if (world_in(recipe_, former.title) != nullptr) ranks.push_back(rank_in(recipe_, former.title));
    }
    if (!std::ranges::is_sorted(ranks))
      std::ranges::stable_sort(places_, {},
                               [&](const PackPlace& place) { return rank_in(recipe_, place.origin); });
  }

  /// Edits may have made a world longer or shorter, and so it stays until its count changes.
  void follow_count(const RecipeWorld& world) {
    const RecipeWorld* former = world_in(pack_.recipe, world.title);
    std::size_t wanted = world.choice.spec.count;
    std::vector<std::size_t> own = pack_.places_of(world.title);
    if (former != nullptr && former->choice.spec.count == wanted) wanted = own.size() + former->lacking;
    for (; own.size() > wanted; own.pop_back()) {
      object_to_losing(places_[own.back()], fmt::format("a count of {} for '{}'", wanted, world.title));
      places_.erase(places_.begin() + static_cast<std::ptrdiff_t>(own.back()));
    }
    add_places(world, wanted - own.size());
  }

  void add_places(const RecipeWorld& world, std::size_t count) {
    const std::vector<std::size_t> own = pack_.places_of(world.title);
    std::size_t end = own.empty() ? places_.size() : own.back() + 1;
    if (own.empty()) {
      while (end > 0 && rank_in(recipe_, places_[end - 1].origin) > rank_in(recipe_, world.title)) --end;
      if (end > 0) end = pack_.world_end(end - 1);
    }
    const PackPlace empty{.world = own.empty() ? world.title : places_[own.back()].world,
                          .origin = world.title};
    places_.insert(places_.begin() + static_cast<std::ptrdiff_t>(end), count, empty);
  }

  void follow_filter(const RecipeWorld& world) {
    const RecipeWorld* former = world_in(pack_.recipe, world.title);
    if (former == nullptr || former->choice.filter == world.choice.filter) return;
    std::set<std::string> matches = levels_.matches(world.choice, false);
    // Later levels rest on the lessons, which need not be in the world's range.
    const std::set<std::string> lessons =
        levels_.matches({world.choice.filter, world.choice.spec, true}, true);
    const Pack played{.levels = pack_.levels()};
    for (const NewIdea& idea : new_ideas(played)) {
      const std::string& id = played.levels[idea.index].id;
      if (idea.is_taught && lessons.contains(id)) matches.insert(id);
    }
    for (const std::size_t index : pack_.places_of(world.title)) {
      PackPlace& place = places_[index];
      if (!place.by_hand && !matches.contains(place.rated.id)) place.rated = {};
    }
  }

  void follow_pins() {
    std::set<std::string> used;
    for (PackPlace& place : places_) place.pin.clear();
    for (const RecipeWorld& world : recipe_.worlds) {
      for (const auto& [number, pin] : world.pins) {
        std::vector<std::size_t> own = pack_.places_of(world.title);
        if (own.empty() || (number > own.size() && !places_[own.back()].pin.empty())) {
          add_places(world, 1);
          own = pack_.places_of(world.title);
        }
        PackPlace& place = places_[own[std::min(number, own.size()) - 1]];
        const RatedLevel& level = levels_.pinned.at(pin);
        if (place.rated.id != level.id) object_to_losing(place, "the pin " + pin);
        place = {.rated = level, .world = place.world, .origin = place.origin, .pin = pin};
        used.insert(level.id);
      }
    }
    for (PackPlace& place : places_) {
      if (!place.pin.empty() || used.insert(place.rated.id).second) continue;
      place.rated = {};
      place.by_hand = false;
    }
  }

  Arrangement& pack_;
  std::vector<PackPlace>& places_;
  const PackRecipe& recipe_;
  const RecipeLevels& levels_;
  Disputes disputes_;
};

}  // namespace

Disputes follow_recipe(Arrangement& pack, const PackRecipe& recipe, const RecipeLevels& levels) {
  return RecipeFollower(pack, recipe, levels).follow();
}

}  // namespace levelsmith
