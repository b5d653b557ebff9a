#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <set>
#include <string>

#include "db/curation/candidates.hpp"
#include "engine/design/generate/recipe.hpp"
#include "output/packs/pack.hpp"

namespace levelsmith::db {

/// Generates and stores the levels that a choice lacks, on the threads of the current task arena.
struct Supplier {
  /// The model, and the time that each search may take.
  generation::Recipe defaults;
  /// Told what each search was for, and how many levels it added.
  std::function<void(const generation::Recipe&, std::size_t)> on_added;

  /// Sees that `count` matches are not `used`, if they can be made.
  void supply(Store& store, const Choice& choice, std::size_t count, const std::set<std::string>& used) const;
  /// Makes lessons for the mechanics that come in from level `first` on and lack one. False if it made none.
  /// With `betters`, a level that only happens to be a lesson does not count, as it is seldom as clear.
  bool supply_lessons(Store& store, const Pack& pack, std::size_t first, const Choice& choice,
                      bool betters) const;
  /// Sees that there are matches for a whole pack: all along its range, or for each quota.
  void supply_curve(Store& store, const Choice& choice, const std::set<std::string>& used) const;
};

}  // namespace levelsmith::db
