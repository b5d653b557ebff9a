#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "output/arranging/choice.hpp"
#include "output/packs/pack.hpp"

namespace levelsmith {

struct PackPlace {
  /// As the pack was given it, which may be a mirrored or turned copy of the stored level.
  RatedLevel rated;
  /// Neighbours with the same title make a world. Either every place has one, or none has.
  std::string world;
  /// "2027-01-04", in a daily pack.
  std::string date;
  /// The recipe's world that it counts toward, however the worlds were split, joined or renamed since.
  std::string origin;
  /// The path or id by which the recipe pins it.
  std::string pin;
  /// The designer put, swapped or moved it there, so no change of the recipe takes it out unasked.
  bool by_hand = false;
};

struct RecipeWorld {
  /// Empty only in a recipe without worlds.
  std::string title;
  Choice choice;
  /// By place in the world, from 1: a path or an id.
  std::map<std::size_t, std::string> pins;
  /// The places for which the last build found no level.
  std::size_t lacking = 0;

  friend bool operator==(const RecipeWorld&, const RecipeWorld&) = default;
};

struct PackRecipe {
  std::string title;
  std::vector<RecipeWorld> worlds;
  /// A daily pack's recipe has these instead: by `weekday_key`, and under "" for the weekdays not named.
  std::map<std::string, Choice> days;
  /// From Monday, the difficulties that a daily pack began with, for weekdays that no recipe names.
  std::vector<Range<double>> weekday_ranges;
  /// By pin, the name, notes and text that its file had, to tell words that were deleted there from marks.
  std::map<std::string, std::array<std::string, 3>> pinned_words;

  friend bool operator==(const PackRecipe&, const PackRecipe&) = default;
};

/// A pack as its designer has it. `Pack` is what players get of it.
struct Arrangement {
  /// As in `Pack`. No edit changes it.
  std::string identity;
  std::string title;
  std::vector<PackPlace> places;
  /// For a pack without a recipe.
  Choice choice;
  /// As it was last built, so that the next build can tell the recipe's changes from the designer's.
  PackRecipe recipe;
  /// The ids of levels that were taken out.
  std::set<std::string> set_aside;
  /// As the recipe last had it. No lock file holds it, as every build reads it anew.
  Theme theme;

  [[nodiscard]] bool is_daily() const { return !places.empty() && !places.front().date.empty(); }
  /// The same levels, in the same order, worlds and days.
  [[nodiscard]] bool has_places_of(const Arrangement& other) const;
  /// Those of the first `count` places.
  [[nodiscard]] std::vector<RatedLevel> levels(std::size_t count = SIZE_MAX) const;
  [[nodiscard]] std::set<std::string> ids() const;
  /// With those that were set aside.
  [[nodiscard]] std::set<std::string> ids_ever() const;
  /// The indexes of the places that count toward a world of the recipe.
  [[nodiscard]] std::vector<std::size_t> places_of(const std::string& origin) const;
  /// The index after the last place of the world that has this one.
  [[nodiscard]] std::size_t world_end(std::size_t index) const;
  /// What other levels for that place are chosen by.
  [[nodiscard]] Choice choice_for(const PackPlace& place) const;
  /// The same for a weekday of a daily pack, counted from Monday.
  [[nodiscard]] Choice choice_on(std::size_t weekday) const;
  /// What the weekdays that no recipe names share out.
  [[nodiscard]] const Choice& usual_day() const;
  /// Those that its options name.
  [[nodiscard]] std::vector<const Game*> chosen_games() const;
};

// Places are given by their indexes.
namespace edits {

struct Put {
  std::size_t place = 0;
  RatedLevel level;
  /// False for a replacement that nobody asked for.
  bool by_hand = true;
};

/// At the end; or in a daily pack, each on its date.
struct Add {
  std::vector<RatedLevel> levels;
  std::vector<std::string> dates;
};

/// The levels between make room, and dates stay with their places. So do worlds, unless the level is to join
/// the world of the place `beside`.
struct Move {
  std::size_t from = 0;
  std::size_t to = 0;
  std::optional<std::size_t> beside;
};

/// In a daily pack, its day is left without a level.
struct Remove {
  std::size_t place = 0;
};

/// From the place to the end of its world. That renames a world, splits it, or joins it to the one before.
struct NameWorld {
  std::size_t first = 0;
  std::string title;
};

struct SetTitle {
  std::string title;
};

}  // namespace edits

using PackEdit =
    std::variant<edits::Put, edits::Add, edits::Move, edits::Remove, edits::NameWorld, edits::SetTitle>;

/// Throws `InputError` for an edit that makes no sense, or that goes against a pin. The pack is then fit only
/// to be thrown away.
void edit_pack(Arrangement& pack, const PackEdit& edit);

/// Throws `InputError` unless the pack has that index.
void require_place(const Arrangement& pack, std::size_t index);
/// If any world has a title, gives one to those that have none.
void title_all_worlds(std::vector<PackPlace>& places);

/// The name stands in for a missing title. Throws `InputError` if a level has lost its solution or rating.
Pack shipped_pack(const Arrangement& pack, const std::string& name);

}  // namespace levelsmith
