#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <set>
#include <string>

#include "db/curation/candidates.hpp"
#include "engine/design/generate/recipe.hpp"
#include "output/packs/lessons.hpp"

namespace levelsmith::db {

/// Generates and stores the levels that a choice lacks, on the threads of the current task arena.
struct Supplier {
  /// The model, and the time that each search may take.
  generation::Recipe defaults;
  /// Told what each search was for, and how many levels it added.
  std::function<void(const generation::Recipe&, std::size_t)> on_added;

  /// One for what may be impossible, which soon gives up.
  [[nodiscard]] Supplier brief() const;

  /// Makes enough new matches to choose `count` from. Returns how many it made.
  std::size_t make(Store& store, const Choice& choice, std::size_t count) const;
  void make_lessons(Store& store, const Choice& choice, const Game& game, const std::string& tag,
                    const KnownMechanics& known) const;
  /// Sees that `count` matches are not `used`. False if they cannot be made.
  bool supply(Store& store, const Choice& choice, std::size_t count, const std::set<std::string>& used) const;
  /// Sees that there are matches for a whole pack: all along its range, or for each quota. False if too few.
  bool supply_curve(Store& store, const Choice& choice, const std::set<std::string>& used) const;
};

}  // namespace levelsmith::db
