#pragma once

#include <string>
#include <vector>

#include "cli/arguments/usage.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/model.hpp"
#include "engine/design/generate/recipe.hpp"

namespace levelsmith::cli {

/// The options of `generate` that decide which levels it makes.
class RecipeOptions {
 public:
  void add_to(Usage& usage);

  /// Those that were given, as typed, in JSON. It is "{}" when there are none.
  [[nodiscard]] std::string saved(const Usage& usage) const;
  /// Gives the options again from what `saved` returned.
  static void restore(Usage& usage, const std::string& saved);

  /// Reads the files and levels that the options name. Throws `InputError`.
  [[nodiscard]] generation::Recipe recipe(const Usage& usage, const std::string& database) const;

 private:
  void add_board_options(Usage& usage);
  void add_target_options(Usage& usage);
  void add_search_options(Usage& usage);

  generation::Recipe recipe_;
  std::vector<std::string> from_;
  std::string template_;
  bool no_polish_ = false;
  BudgetOptions budget_;
  ModelOption model_;
  std::vector<std::string> names_;
};

}  // namespace levelsmith::cli
