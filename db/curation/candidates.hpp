#pragma once

#include <functional>
#include <set>
#include <string>

#include "db/store.hpp"
#include "output/arranging/choice.hpp"

namespace levelsmith::db {

/// The filter, for levels that a pack may hold: rated, and no near twin of a rejected one.
Filter packable(Filter filter);

/// That of the choice's lessons, which have no more pieces of a kind than it allows.
Filter lesson_filter(const Choice& choice);

/// A sample of the matches that `admits` agrees to, and all of them that are marked as kept.
Candidates find_candidates(const Store& store, const Choice& choice,
                           const std::function<bool(const RatedLevel&)>& admits);
/// The same, of those that are not `used`.
Candidates find_candidates(const Store& store, const Choice& choice, const std::set<std::string>& used);

}  // namespace levelsmith::db
