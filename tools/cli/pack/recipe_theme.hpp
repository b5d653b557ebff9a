#pragma once

#include <string>
#include <vector>

#include "cli/arguments/config_file.hpp"
#include "output/arranging/arrangement.hpp"
#include "output/packs/theme.hpp"

namespace levelsmith::cli {

/// The part of a recipe that is about its page.
class RecipeTheme {
 public:
  /// Takes its keys and tables out of the recipe's sections.
  RecipeTheme(std::string file, std::vector<Section>& sections);

  /// Reads the files too. `worlds` are in the order of their sections, and say which games' pictures there
  /// can be; `games` stand for a world that names none. Throws `InputError`.
  [[nodiscard]] Theme read(const std::vector<RecipeWorld>& worlds, Games games) const;

 private:
  std::string file_;
  std::vector<Setting> settings_;
  std::vector<Section> tables_;
  /// For each world; without values where it has none.
  std::vector<Setting> world_intros_;
};

}  // namespace levelsmith::cli
