#pragma once

#include <functional>
#include <set>
#include <string>

#include "db/store.hpp"
#include "output/packs/choose.hpp"

namespace levelsmith::db {

/// What a pack is chosen by.
struct Choice {
  Filter filter;
  PackSpec spec;
  /// Whether a lesson may be easier, shorter and of another size than the filter asks, and have other tags.
  bool admits_any_lesson = false;
};

/// The filter, for levels that a pack may hold: solved, and no near twin of a rejected one.
Filter packable(Filter filter);

/// A sample of the matches that `admits` agrees to, and all of them that are marked as kept.
Candidates find_candidates(const Store& store, const Choice& choice,
                           const std::function<bool(const RatedLevel&)>& admits);
/// The same, of those that are not `used`.
Candidates find_candidates(const Store& store, const Choice& choice, const std::set<std::string>& used);

}  // namespace levelsmith::db
