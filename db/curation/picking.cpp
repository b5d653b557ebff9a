#include "db/curation/picking.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "output/arranging/days.hpp"
#include "output/packs/syllabus.hpp"

namespace levelsmith::db {
namespace {

Choice choice_in_store(const Store& store, const Arrangement& pack, const PackPlace& place,
                       std::optional<std::uint64_t> seed) {
  Choice choice = pack.choice_for(place);
  choice.spec.seed = seed.value_or(choice.spec.seed);
  std::erase_if(choice.filter.outside_packs, [&](const std::string& name) { return !store.has_pack(name); });
  return choice;
}

/// What is left of the candidates for the places of one world or weekday, and game.
struct SwapSample {
  Candidates candidates;
  bool is_exhausted = false;

  std::optional<RatedLevel> take(const Store& store, const Arrangement& pack, std::size_t index,
                                 const Choice& choice, const std::set<std::string>& swapped) {
    const std::vector<RatedLevel> levels = pack.levels();
    std::set<std::string> used = pack.ids();
    used.insert(swapped.begin(), swapped.end());
    for (auto* list : {&candidates.levels, &candidates.lessons})
      std::erase_if(*list, [&](const RatedLevel& level) { return used.contains(level.id); });
    std::optional<RatedLevel> found =
        choose_replacement(candidates, levels, index, choice.spec, choice.teaches_all());
    // A level that was taken out comes back only when there is no other.
    for (const bool may_return : {false, true}) {
      if (found || is_exhausted) break;
      candidates = find_candidates(store, choice, may_return ? used : pack.ids_ever());
      found = choose_replacement(candidates, levels, index, choice.spec, choice.teaches_all());
    }
    is_exhausted |= !found;
    return found;
  }
};

}  // namespace

std::vector<std::size_t> swap_levels(const Store& store, Arrangement& pack,
                                     const std::set<std::size_t>& indexes,
                                     std::optional<std::uint64_t> seed) {
  std::map<std::pair<std::string, const Game*>, SwapSample> samples;
  const std::set<std::size_t> rejected = rejected_places(store, pack);
  std::set<std::string> swapped;
  std::vector<std::size_t> unswapped;
  for (const std::size_t index : indexes) {
    require_place(pack, index);
    const PackPlace& place = pack.places[index];
    Choice choice = choice_in_store(store, pack, place, seed);
    if (choice.filter.game == nullptr) choice.filter.game = place.rated.level.game;
    const std::string kind =
        place.date.empty() ? place.origin : weekday_key(weekday_of(parse_day(place.date)));
    if (auto found = samples[{kind, choice.filter.game}].take(store, pack, index, choice, swapped)) {
      swapped.insert(place.rated.id);
      edit_pack(pack, edits::Put{index, std::move(*found), !rejected.contains(index)});
    } else {
      unswapped.push_back(index);
    }
  }
  return unswapped;
}

void extend_pack(const Store& store, Arrangement& pack, std::size_t count,
                 std::optional<std::uint64_t> seed) {
  if (count < pack.places.size()) {
    throw InputError(fmt::format("the pack has {}, and --count only adds; --remove takes levels out",
                                 counted(pack.places.size(), "level")));
  }
  if (pack.is_daily()) throw InputError("a daily pack grows by --daily, not by --count");
  const Choice choice =
      choice_in_store(store, pack, pack.places.empty() ? PackPlace{} : pack.places.back(), seed);
  for (const bool may_return : {false, true}) {
    edit_pack(pack, edits::Add{following_levels(store, pack.levels(), count - pack.places.size(), choice,
                                                may_return ? pack.ids() : pack.ids_ever())});
  }
}

std::vector<RatedLevel> following_levels(const Store& store, const std::vector<RatedLevel>& earlier,
                                         std::size_t count, Choice choice,
                                         const std::set<std::string>& used) {
  if (count == 0) return {};
  const bool keeps_to_known = choice.teaches_all();
  choice.spec = {
      .count = count, .curve = Curve::climb, .seed = choice.spec.seed, .own_tags = choice.spec.own_tags};
  Candidates candidates = find_candidates(store, choice, used);
  std::vector<RatedLevel>& levels = candidates.levels;
  if (keeps_to_known) syllabus_after(earlier).keep_known(levels, count);
  const double reached = earlier.empty() ? 0 : difficulty_of(earlier.back());
  const auto harder = std::ranges::lower_bound(levels, reached, {}, difficulty_of);
  const auto hardest = levels.end() - std::min(std::ssize(levels), static_cast<std::ptrdiff_t>(count));
  levels.erase(levels.begin(), std::min(harder, hardest));
  return choose_levels(candidates, choice.spec, earlier);
}

std::set<std::size_t> rejected_places(const Store& store, const Arrangement& pack) {
  std::set<std::size_t> indexes;
  for (std::size_t i = 0; i < pack.places.size(); ++i) {
    if (store.marks_of(pack.places[i].rated.id).decision == Decision::rejected) indexes.insert(i);
  }
  return indexes;
}

void require_unrejected(const Store& store, const std::string& id) {
  if (store.marks_of(id).decision == Decision::rejected)
    throw InputError(fmt::format("level {0} is rejected; `levelsmith mark {0} --clear` undoes that", id));
}

}  // namespace levelsmith::db
