#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/options/budget.hpp"
#include "cli/options/level_lookup.hpp"
#include "cli/options/model.hpp"
#include "cli/options/pack_choice.hpp"
#include "cli/options/pack_output.hpp"
#include "db/curation/daily.hpp"
#include "db/curation/recipe_build.hpp"
#include "engine/rating/rater.hpp"

namespace levelsmith::cli {

/// The options of `pack`, and the steps that its ways of making a pack share.
struct PackJob {
  std::vector<std::string> given_levels;
  std::string database;
  ChoiceOptions choosing;
  std::optional<std::string> recipe;
  std::optional<db::Days> days;
  PackOutputs outputs;
  std::optional<std::string> title;
  std::optional<std::string> name;
  std::optional<std::string> from;
  bool replaces = false;
  db::PackEdits edits;
  std::vector<std::pair<std::size_t, std::string>> puts;
  std::chrono::milliseconds time = std::chrono::minutes(1);
  ModelOption model_option;
  BudgetOptions budget;

  bool is_editing = false;
  /// Cleared when the pack lacks something that was asked for.
  bool is_whole = true;

  /// Levels that are to be stored go on the database's scale.
  const Model& model();
  /// Throws `InputError` for a level that cannot go in a pack.
  RatedLevel rated(const FoundLevel& found);
  void find_puts();
  void apply_edits(db::Store& store, db::PackRecord& record, const Usage& usage);
  void require_free_name(const db::Store& store, const std::string& wanted,
                         const db::PackRecord& record) const;
  void prepare_outputs(Pack& pack, const Usage& usage);
  void publish(const Pack& pack, const std::optional<std::string>& saved_as,
               const std::vector<std::string>& advice);
  void report_shortfall(std::size_t found, std::size_t wanted);

 private:
  Rater rater_;
  std::optional<Model> model_;
};

db::PackRecord without_rejected(const db::Store& store, db::PackRecord record);
[[noreturn]] void refuse_taken_name(const std::string& name);

// new_pack.cpp
void choose_anew(PackJob& job, const Usage& usage);
void pack_given(PackJob& job, const Usage& usage);
// saved_pack.cpp
void list_packs(const db::Store& store);
void edit_saved(PackJob& job, const Usage& usage);
void extend_daily(PackJob& job, const Usage& usage);
// recipe_pack.cpp
void build_recipe(const std::vector<db::World>& worlds, PackJob& job, const Usage& usage);

}  // namespace levelsmith::cli
