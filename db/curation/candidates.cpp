#include "db/curation/candidates.hpp"

#include <algorithm>
#include <tuple>

#include "output/packs/lessons.hpp"
#include "output/packs/shortlist.hpp"

namespace levelsmith::db {

Filter lesson_filter(const Choice& choice) {
  Filter filter = packable(choice.filter);
  // A pack of other levels never steps down, as users of the default curve rely on that.
  filter.only_lessons = true;
  if (!choice.admits_any_lesson) return filter;
  for (auto& [name, range] : filter.counts) range.low.reset();
  std::vector<Band> bands{Band::beginner};
  if (filter.game != nullptr && hardest_lesson_band(*filter.game) == Band::easy) bands.push_back(Band::easy);
  return packable({.game = filter.game,
                   .bands = bands,
                   .without_tags = filter.without_tags,
                   .counts = filter.counts,
                   .outside_packs = filter.outside_packs});
}

Filter packable(Filter filter) {
  // Only a level that can be won has a difficulty.
  filter.difficulty.low = filter.difficulty.low.value_or(0);
  filter.without_rejected_twins = filter.rejected != true;
  return filter;
}

Candidates find_candidates(const Store& store, const Choice& choice,
                           const std::function<bool(const RatedLevel&)>& admits) {
  const auto sample = [&](const Filter& filter) {
    Shortlist shortlist(choice.spec.count, choice.spec.seed);
    store.for_each({filter}, [&](RatedLevel& level) {
      if (admits(level)) shortlist.offer(std::move(level));
    });
    return shortlist.levels();
  };
  Filter filter = packable(choice.filter);
  filter.like_count = std::max<std::uint64_t>(filter.like_count, 2 * choice.spec.count);
  Candidates candidates{.levels = sample(filter)};
  candidates.lessons = sample(lesson_filter(choice));
  std::erase_if(candidates.lessons, std::not_fn(is_lesson_sized));
  if (filter.like) return candidates;
  filter.only_kept = true;
  store.for_each({filter}, [&](const RatedLevel& level) {
    if (!can_be_packed(level) || !admits(level)) return;
    candidates.favourites.insert(level.id);
    const auto key = [](const RatedLevel& rated) { return std::tie(rated.rating.difficulty, rated.id); };
    const auto place = std::ranges::lower_bound(candidates.levels, key(level), {}, key);
    if (place == candidates.levels.end() || place->id != level.id) candidates.levels.insert(place, level);
  });
  return candidates;
}

Candidates find_candidates(const Store& store, const Choice& choice, const std::set<std::string>& used) {
  return find_candidates(store, choice, [&](const RatedLevel& level) { return !used.contains(level.id); });
}

}  // namespace levelsmith::db
