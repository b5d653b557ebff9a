#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "db/curation/candidates.hpp"
#include "output/packs/pack.hpp"

// Edits of a saved pack. To change one in place: inside `Store::in_transaction`, take its `pack_record`,
// call `edit_pack`, and `save_pack`.
namespace levelsmith::db {

/// Places count from 1. The edits are made in the order of these fields.
struct PackEdits {
  std::vector<std::size_t> swaps;
  /// A level that is not stored yet will be.
  std::vector<std::pair<std::size_t, RatedLevel>> puts;
  /// From and to. The levels between make room; worlds and dates stay with their places.
  std::vector<std::pair<std::size_t, std::size_t>> moves;
  std::vector<std::size_t> removals;
  /// Adds levels at the end.
  std::optional<std::size_t> count;
};

struct EditReport {
  /// The places of rejected levels, which were swapped without being named.
  std::vector<std::size_t> replaced;
  /// The places that keep their level, as no other fits.
  std::vector<std::size_t> unswapped;
};

/// Gives the choice that a pack's or a world's saved options stand for.
using ChoiceReader = std::function<Choice(const std::string& options)>;

/// Makes the edits, and swaps any rejected level. Throws `InputError` for an edit that makes no sense.
EditReport edit_pack(Store& store, PackRecord& pack, const PackEdits& edits, const ChoiceReader& read_choice);

/// Counted from 1.
std::vector<std::size_t> rejected_places(const Store& store, const PackRecord& pack);

/// Adds up to `count` entries like `model`, whose levels go on from the pack's last or are the hardest left.
/// `used` holds the pack's own ids too.
void append_levels(const Store& store, PackRecord& pack, std::size_t count, PackRecord::Entry model,
                   Choice choice, const std::set<std::string>& used);

/// With its levels, worlds and dates. Throws `InputError` if a level has lost its solution or rating.
Pack stored_pack(const Store& store, const PackRecord& pack);

}  // namespace levelsmith::db
