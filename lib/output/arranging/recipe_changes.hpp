#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "output/arranging/merge.hpp"

namespace levelsmith {

/// What `follow_recipe` needs from outside.
struct RecipeLevels {
  /// By the path or id that pins them.
  std::map<std::string, RatedLevel> pinned;
  /// The ids of the stored levels that match, or that may be the choice's lessons.
  std::function<std::set<std::string>(const Choice&, bool as_lessons)> matches;
};

/// Makes in the pack what has changed in its recipe since the last build, and nothing else. A place that
/// needs a new level is left with an empty id. A day keeps its level. Where a change goes against an edit,
/// the recipe has its way.
[[nodiscard]] Disputes follow_recipe(Arrangement& pack, const PackRecipe& recipe, const RecipeLevels& levels);

}  // namespace levelsmith
