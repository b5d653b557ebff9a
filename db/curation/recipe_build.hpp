#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "db/curation/lock_file.hpp"
#include "db/curation/pack_edits.hpp"
#include "db/curation/supply.hpp"

namespace levelsmith::db {

struct World {
  /// Empty only in a recipe without worlds.
  std::string title;
  /// What a `ChoiceReader` makes `choice` from.
  std::string options;
  Choice choice;
  /// By place in the world, from 1: a path or an id.
  std::map<std::size_t, std::string> pins;
};

/// Builds a game of worlds. What the lock file and the saved pack hold stays where it is, and only the places
/// that are empty, pinned, or outside changed filters get new levels. The steps are called in order.
class RecipeBuild {
 public:
  /// Throws `InputError` for a level that cannot go in a pack.
  using Rate = std::function<RatedLevel(const Level&)>;

  /// Stores the lock's levels. `saved` is the pack as the last build and later edits left it, or empty.
  RecipeBuild(Store& store, const Lock& lock, PackRecord saved, Rate rate);

  /// Fills the worlds, and generates what the database lacks for that, and for `swaps` and rejected levels.
  PackRecord fill(const std::vector<World>& worlds, const std::function<Level(const std::string&)>& find_pin,
                  const Supplier& supplier, const std::vector<std::size_t>& swaps);

  /// Gives `pack` its new lock text. The result is made from that text alone, so it is the same anywhere.
  Pack finish(PackRecord& pack) const;

 private:
  using Entries = std::vector<PackRecord::Entry>;

  /// Stores a level that a file holds, and takes the file's word for its name and notes.
  std::string adopt(const Level& level, const Lock& before);
  [[nodiscard]] std::vector<std::string> former_ids(const World& world,
                                                    const std::vector<World>& worlds) const;
  void fill_world(PackRecord& pack, const World& world, const std::vector<std::string>& ids,
                  const Supplier& supplier);

  Store& store_;
  Rate rate_;
  PackRecord saved_;
  /// The lock's places, with the edits that the saved pack has had since.
  Entries former_;
  /// By id, as the lock or a pin has them.
  std::map<std::string, Level> levels_;
  std::set<std::string> used_;
};

}  // namespace levelsmith::db
