#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/options/budget.hpp"
#include "cli/options/level_lookup.hpp"
#include "cli/options/model.hpp"
#include "cli/pack/pack_output.hpp"
#include "db/curation/supply.hpp"
#include "engine/rating/rater.hpp"
#include "output/arranging/days.hpp"

namespace levelsmith::cli {

/// The options of `pack`, and the steps that its ways of making a pack share. The steps up to `stage` are
/// repeated if another writer changes the pack meanwhile.
struct PackJob {
  explicit PackJob(Catalog& games) : catalog(games) {}

  Catalog& catalog;
  std::vector<std::string> given_levels;
  Range<int> given_places;
  std::string database;
  Choice choice;
  /// The options of `choice` that were given, as typed.
  std::string typed_choice;
  std::optional<std::string> recipe;
  Theme theme;
  std::optional<Days> days;
  PackOutputs outputs;
  std::optional<std::string> title;
  std::optional<std::string> author;
  std::optional<std::string> name;
  std::optional<std::string> from;
  bool replaces = false;
  std::optional<std::chrono::milliseconds> time;
  ModelOption model_option{catalog};
  BudgetOptions budget;

  // The edits, in the order in which they are made. Places count from 1.
  std::vector<std::size_t> swaps;
  std::vector<std::pair<std::size_t, std::string>> puts;
  std::vector<std::pair<std::size_t, std::size_t>> moves;
  std::vector<std::size_t> removals;
  std::optional<std::size_t> count;
  std::optional<std::uint64_t> seed;
  bool is_editing = false;

  /// Cleared when the pack lacks something that was asked for.
  bool is_whole = true;

  /// Levels that are to be stored go on the database's scale.
  const Model& model();
  /// Throws `InputError` for a level that cannot go in a pack.
  RatedLevel rated(const FoundLevel& found, const std::optional<Budget>& own_budget = {});
  /// It says what it has generated.
  db::Supplier supplier();
  /// Makes the edits, and swaps any rejected level. What a recipe's pack lacks for that is generated.
  void edit(db::Store& store, Arrangement& pack);
  /// The pack as it is to be saved under that name. It goes on with the identity of one that it replaces.
  [[nodiscard]] db::SavedPack under_name(const db::Store& store, const std::string& wanted,
                                         Arrangement pack) const;
  /// Writes the files beside their places, unless the pack is empty. Rejected levels are left out, and so are
  /// days that were not asked for.
  void stage(const db::Store* store, Arrangement pack, const std::string& saved_name);
  /// Puts them in place, and says what was done.
  void publish(const std::optional<std::string>& saved_as, bool advises = false);
  [[nodiscard]] const Pack& staged() const { return staged_; }
  void report_shortfall(std::size_t found, std::size_t wanted);
  /// Names the weekdays that ran out.
  void report_empty_days(const Arrangement& pack);

 private:
  Rater rater_;
  std::optional<Model> model_;
  /// Each is read once, as stdin can be.
  std::vector<RatedLevel> put_levels_;
  std::set<std::size_t> replaced_;
  std::set<std::size_t> unswapped_;
  Pack staged_;
};

// new_pack.cpp
void choose_anew(PackJob& job);
void pack_given(PackJob& job);
// saved_pack.cpp
void list_packs(const db::Store& store);
void edit_saved(PackJob& job);
void extend_daily(PackJob& job);
// recipe_pack.cpp
void build_recipe(PackRecipe recipe, PackJob& job);

}  // namespace levelsmith::cli
