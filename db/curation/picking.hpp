#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "db/curation/candidates.hpp"
#include "output/arranging/arrangement.hpp"

// The edits of a pack that need the database to pick levels. They only read it: to change a saved pack, load
// it, edit it, and start again if `Store::save_pack` finds that another writer came between.
namespace levelsmith::db {

/// Puts another level that fits in each place, reading the matches once for all places that share their
/// filters. Returns the indexes for which there is none. `seed` overrides the pack's own.
std::vector<std::size_t> swap_levels(const Store& store, Arrangement& pack,
                                     const std::set<std::size_t>& indexes,
                                     std::optional<std::uint64_t> seed = {});

/// Adds levels at the end until there are `count`, as far as there are matches.
void extend_pack(const Store& store, Arrangement& pack, std::size_t count, std::optional<std::uint64_t> seed);

/// Up to `count` levels that go on from the earlier ones, or else the hardest that are left.
std::vector<RatedLevel> following_levels(const Store& store, const std::vector<RatedLevel>& earlier,
                                         std::size_t count, Choice choice, const std::set<std::string>& used);

std::set<std::size_t> rejected_places(const Store& store, const Arrangement& pack);
/// Throws `InputError` if the level is rejected.
void require_unrejected(const Store& store, const std::string& id);

}  // namespace levelsmith::db
