// Each side's places are first matched with the base's. Those that neither side moved keep their order, and
// the others go beside the neighbour that they have on their own side.
#include "output/arranging/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <tuple>

namespace levelsmith {
namespace {

/// The places of one version, each with a key that is the same in all versions.
class KeyedPlaces {
 public:
  explicit KeyedPlaces(const Arrangement& pack) : places(pack.places) {
    for (const PackPlace& place : places) {
      std::string key = place.date.empty() ? place.rated.id : place.date;
      while (!index_.emplace(key, keys.size()).second) key += '+';
      keys.push_back(std::move(key));
    }
  }

  KeyedPlaces(const Arrangement& pack, const KeyedPlaces& base) : KeyedPlaces(pack) {
    if (!pack.is_daily()) match_replacements(base);
    find_unmoved(base);
  }

  [[nodiscard]] const PackPlace* find(const std::string& key) const {
    return index_.contains(key) ? &places[index_.at(key)] : nullptr;
  }
  [[nodiscard]] bool is_unmoved(const std::string& key) const { return unmoved_.contains(key); }
  [[nodiscard]] std::string key_before(const std::string& key) const {
    return index_.at(key) == 0 ? "" : keys[index_.at(key) - 1];
  }

  const std::vector<PackPlace>& places;
  std::vector<std::string> keys;

 private:
  /// A new level that stands where one of the base's has gone takes over its key.
  void match_replacements(const KeyedPlaces& base) {
    std::size_t next = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      for (std::size_t gone = next;
           base.find(keys[i]) == nullptr && gone < base.keys.size() && find(base.keys[gone]) == nullptr;
           ++gone) {
        if (base.places[gone].origin != places[i].origin) continue;
        index_.erase(std::exchange(keys[i], base.keys[gone]));
        index_[keys[i]] = i;
      }
      if (base.find(keys[i]) != nullptr) next = base.index_.at(keys[i]) + 1;
    }
  }

  /// The longest subsequence that is in the base's order.
  void find_unmoved(const KeyedPlaces& base) {
    std::vector<std::size_t> ends;
    std::map<std::size_t, std::size_t> previous;
    for (const std::string& key : keys) {
      if (base.find(key) == nullptr) continue;
      const std::size_t rank = base.index_.at(key);
      const auto end = std::ranges::lower_bound(ends, rank);
      previous[rank] = end == ends.begin() ? SIZE_MAX : *std::prev(end);
      if (end == ends.end()) {
        ends.push_back(rank);
      } else {
        *end = rank;
      }
    }
    for (std::size_t rank = ends.empty() ? SIZE_MAX : ends.back(); rank != SIZE_MAX; rank = previous[rank])
      unmoved_.insert(base.keys[rank]);
  }

  std::map<std::string, std::size_t> index_;
  std::set<std::string> unmoved_;
};

class PackMerger {
 public:
  PackMerger(const Arrangement& base, const Arrangement& ours, const Arrangement& theirs)
      : base_(base), ours_(ours, base_), theirs_(theirs, base_) {}

  std::vector<PackPlace> merged_places() {
    for (const std::string& key : base_.keys) {
      if (!ours_.is_unmoved(key) || !theirs_.is_unmoved(key)) continue;
      const auto [base, ours, theirs] = std::tuple(base_.find(key), ours_.find(key), theirs_.find(key));
      PackPlace place = merged_level(*base, *ours, *theirs);
      place.world = pick(base->world, ours->world, theirs->world, "the world of level " + place.rated.id);
      place.origin = pick(base->origin, ours->origin, theirs->origin);
      placed_[key] = result_.insert(result_.end(), std::move(place));
    }
    for (const KeyedPlaces* side : {&ours_, &theirs_}) {
      for (std::size_t i = 0; i < side->keys.size(); ++i) {
        if (placed_.contains(side->keys[i])) continue;
        if (std::optional<PackPlace> place = to_be_placed(*side, side->keys[i]))
          place_by_neighbour(*side, i, std::move(*place));
      }
    }
    drop_doubles();
    result_.sort([](const PackPlace& a, const PackPlace& b) { return a.date < b.date; });
    return {result_.begin(), result_.end()};
  }

  /// A dispute is noted only if it has a subject.
  template <class T>
  T pick(const T& base, const T& ours, const T& theirs, const std::string& subject = {}) {
    if (theirs == base) return ours;
    if (ours != base && ours != theirs && !subject.empty()) disputes.push_back("both changed " + subject);
    return theirs;
  }

  Disputes disputes;

 private:
  static bool same_board(const PackPlace& a, const PackPlace& b) {
    return a.rated.id == b.rated.id && a.rated.level.board == b.rated.level.board;
  }

  PackPlace merged_level(const PackPlace& base, const PackPlace& ours, const PackPlace& theirs) {
    if (!same_board(ours, base) && !same_board(theirs, base) && !same_board(ours, theirs)) {
      disputes.push_back(
          fmt::format("level {} gave way to both {} and {}", base.rated.id, ours.rated.id, theirs.rated.id));
    }
    PackPlace place = same_board(theirs, base) && !same_board(ours, base) ? ours : theirs;
    if (ours.rated.id != base.rated.id || theirs.rated.id != base.rated.id) return place;
    for (const auto words : {&Level::name, &Level::author, &Level::notes, &Level::text}) {
      place.rated.level.*words =
          pick(base.rated.level.*words, ours.rated.level.*words, theirs.rated.level.*words,
               "the name, notes or text of level " + base.rated.id);
    }
    place.pin = pick(base.pin, ours.pin, theirs.pin);
    place.by_hand = pick(base.by_hand, ours.by_hand, theirs.by_hand);
    return place;
  }

  /// Empty if the place is gone, or if the other side says where it goes.
  std::optional<PackPlace> to_be_placed(const KeyedPlaces& side, const std::string& key) {
    const auto [base, ours, theirs] = std::tuple(base_.find(key), ours_.find(key), theirs_.find(key));
    const bool is_ours = &side == &ours_;
    if (is_ours && theirs != nullptr && !theirs_.is_unmoved(key)) return std::nullopt;
    if (base == nullptr) {
      if (ours != nullptr && theirs != nullptr && ours->rated.id != theirs->rated.id)
        disputes.push_back("both gave a level to " + key);
      return *side.find(key);
    }
    if (ours == nullptr || theirs == nullptr) {
      const PackPlace& kept = *side.find(key);
      if (same_board(kept, *base)) return std::nullopt;
      disputes.push_back(
          fmt::format("level {} was both removed and replaced by {}", base->rated.id, kept.rated.id));
      return is_ours ? std::nullopt : std::optional(kept);
    }
    if (!is_ours && !ours_.is_unmoved(key) && ours_.key_before(key) != theirs_.key_before(key))
      disputes.push_back("both moved level " + base->rated.id);
    return merged_level(*base, *ours, *theirs);
  }

  void place_by_neighbour(const KeyedPlaces& side, std::size_t index, PackPlace place) {
    const PackPlace& own = side.places[index];
    place.world = own.world;
    place.origin = own.origin;
    for (const bool follows : {true, false}) {
      const std::size_t step = follows ? SIZE_MAX : 1;
      for (std::size_t i = index + step; i < side.keys.size() && side.places[i].world == own.world;
           i += step) {
        if (!placed_.contains(side.keys[i])) continue;
        // The other side may have renamed their world.
        const auto neighbour = placed_.at(side.keys[i]);
        place.world = neighbour->world;
        if (side.places[i].origin == own.origin) place.origin = neighbour->origin;
        placed_[side.keys[index]] = result_.insert(std::next(neighbour, follows ? 1 : 0), std::move(place));
        return;
      }
    }
    // It opens a world.
    auto next = result_.begin();
    for (std::size_t i = index; i-- > 0;) {
      if (!placed_.contains(side.keys[i])) continue;
      const auto before = placed_.at(side.keys[i]);
      next =
          std::find_if(before, result_.end(), [&](const PackPlace& it) { return it.world != before->world; });
      break;
    }
    placed_[side.keys[index]] = result_.insert(next, std::move(place));
  }

  /// Each side may have brought the same level in at another place.
  void drop_doubles() {
    std::multiset<std::string> ids;
    for (const PackPlace& place : result_) ids.insert(place.rated.id);
    for (const std::string& key : ours_.keys) {
      if (!placed_.contains(key)) continue;
      const std::string id = placed_.at(key)->rated.id;
      const PackPlace* base = base_.find(key);
      const PackPlace* theirs = theirs_.find(key);
      const auto holds_it = [&](const PackPlace* place) { return place != nullptr && place->rated.id == id; };
      if (ids.count(id) < 2 || holds_it(base) || holds_it(theirs)) continue;
      disputes.push_back(fmt::format("both brought in level {}, at different places", id));
      ids.extract(id);
      if (theirs == nullptr) {
        result_.erase(placed_.at(key));
      } else {
        placed_.at(key)->rated = theirs->rated;
      }
    }
  }

  KeyedPlaces base_;
  KeyedPlaces ours_;
  KeyedPlaces theirs_;
  std::list<PackPlace> result_;
  std::map<std::string, std::list<PackPlace>::iterator> placed_;
};

}  // namespace

Disputes merge_changes(Arrangement& ours, const Arrangement& base, const Arrangement& theirs) {
  PackMerger merger(base, ours, theirs);
  std::vector<PackPlace> places = merger.merged_places();
  title_all_worlds(places);
  if (!theirs.identity.empty()) ours.identity = theirs.identity;
  ours.title = merger.pick(base.title, ours.title, theirs.title, "the title");
  ours.recipe = merger.pick(base.recipe, ours.recipe, theirs.recipe);
  ours.set_aside = ours.ids_ever();
  ours.set_aside.insert(theirs.set_aside.begin(), theirs.set_aside.end());
  ours.places = std::move(places);
  for (const PackPlace& place : ours.places) ours.set_aside.erase(place.rated.id);
  return std::move(merger.disputes);
}

std::size_t arrangement_distance(const Arrangement& first, const Arrangement& second) {
  const KeyedPlaces before(first);
  const KeyedPlaces after(second, before);
  auto edits = static_cast<std::size_t>(
      std::ranges::count_if(before.keys, [&](const std::string& key) { return after.find(key) == nullptr; }));
  for (const std::string& key : after.keys) {
    const auto [was, is] = std::pair(before.find(key), after.find(key));
    if (was == nullptr || was->rated.id != is->rated.id) ++edits;
    if (was != nullptr && (!after.is_unmoved(key) || was->world != is->world)) ++edits;
  }
  return edits;
}

}  // namespace levelsmith
