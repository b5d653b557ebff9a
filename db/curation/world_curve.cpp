#include "db/curation/world_curve.hpp"

#include <algorithm>
#include <ranges>

#include "db/curation/picking.hpp"
#include "output/packs/level_costs.hpp"
#include "output/packs/syllabus.hpp"

namespace levelsmith::db {
namespace {

/// A narrower range is slow to search.
constexpr double narrowest_range = 4;

/// The choice, of levels that need only what is known or what the choice itself asks for.
Choice with_known_only(Choice choice, const Syllabus& syllabus, std::span<const RatedLevel> matches) {
  Filter& filter = choice.filter;
  if (filter.game == nullptr) return choice;
  const std::vector<std::string> asked = with_their_parts(*filter.game, filter.tags);
  for (std::string& tag : syllabus.to_leave_out(*filter.game, matches)) {
    if (std::ranges::count(asked, tag) + std::ranges::count(filter.without_tags, tag) == 0)
      filter.without_tags.push_back(std::move(tag));
  }
  return choice;
}

/// The filter's difficulty, cut down to about that from one to the other.
Range<double> narrowed(const Filter& filter, double one, double other) {
  const Range<double> span = difficulty_span(filter);
  const auto [low, high] = std::pair(span.low.value_or(0), span.high.value_or(100));
  const double width = std::min(std::max(std::abs(one - other), narrowest_range), high - low);
  const double start = std::clamp((one + other - width) / 2, low, std::max(low, high - width));
  return {start, start + width};
}

/// Makes levels whose ideas are not those of `common`: with one more, or else one fewer. False if it cannot.
bool supply_other_ideas(Store& store, const Choice& choice, const RatedLevel& common,
                        const KnownMechanics& known, const Supplier& supplier) {
  constexpr int most_searches = 3;
  const Game* game = choice.filter.game;
  // With one mechanic there is little to vary, and no telling that it suits this difficulty.
  if (game == nullptr || game->about().mechanics.size() < 2) return false;
  const std::vector<std::string> asked = with_their_parts(*game, choice.filter.tags);
  const std::vector<std::string> had = with_their_parts(*game, mechanics_of(common));
  std::vector<Filter> others;
  for (const std::string& idea : ideas_in(*game, {known.begin(), known.end()})) {
    if (std::ranges::count(asked, idea) + std::ranges::count(choice.filter.without_tags, idea) > 0) continue;
    Filter filter = choice.filter;
    if (std::ranges::count(had, idea) == 0) {
      filter.tags.push_back(idea);
      others.insert(others.begin(), std::move(filter));
    } else {
      std::ranges::copy(with_their_parts(*game, {idea}), std::back_inserter(filter.without_tags));
      others.insert(std::ranges::find(others, choice.filter.tags, &Filter::tags), std::move(filter));
    }
  }
  return std::ranges::any_of(others | std::views::take(most_searches), [&](const Filter& filter) {
    return supplier.brief().make(store, {filter, choice.spec}, 1) > 0;
  });
}

class WorldSupply {
 public:
  WorldSupply(Store& store, Choice choice, const WorldSetting& setting, const Supplier& supplier)
      : store_(store),
        choice_(std::move(choice)),
        setting_(setting),
        supplier_(supplier),
        levels_(setting.earlier),
        used_(setting.used),
        syllabus_(syllabus_after(levels_)) {}

  std::vector<RatedLevel> run() {
    if (choice_.spec.curve != Curve::teach) {
      supplier_.supply_curve(store_, choice_, used_);
      return chosen(choice_);
    }
    // The first matches show what levels of this kind turn on.
    supplier_.supply(store_, choice_, choice_.spec.count, used_);
    const std::vector<RatedLevel> matches = find_candidates(store_, choice_, used_).levels;
    add_lessons(matches);
    if (choice_.spec.count > 0) add_climb(with_known_only(choice_, syllabus_, matches));
    return {levels_.begin() + std::ssize(setting_.earlier), levels_.end()};
  }

 private:
  void add_lessons(std::span<const RatedLevel> matches) {
    PackSpec& spec = choice_.spec;
    std::size_t most = std::min(setting_.most_lessons, spec.count - (setting_.fixed.empty() ? 1 : 0));
    if (!spec.quotas.empty()) most = std::min(most, spec.quotas[Band::beginner]);
    syllabus_.spare_lessons = std::min(most, (spec.count + setting_.fixed.size() + 1) / 3);
    if (const Game* game = choice_.filter.game; game != nullptr) {
      for (std::string& tag : with_their_parts(*game, spec.later_tags)) syllabus_.passed_over.insert(tag);
      for (const std::string& tag : with_their_parts(*game, spec.own_tags)) syllabus_.passed_over.erase(tag);
    }
    while (most > 0) {
      const std::optional<Topic> topic = syllabus_.next_topic(matches, setting_.fixed);
      if (!topic) break;
      syllabus_.passed_over.insert(topic->tag);
      const std::optional<RatedLevel> lesson = lesson_in(*topic);
      if (!lesson) continue;
      syllabus_.learn(levels_.emplace_back(*lesson));
      used_.insert(lesson->id);
      sort_in_last_lesson();
      syllabus_.spare_lessons -= syllabus_.spare_lessons > 0 ? 1 : 0;
      if (!spec.quotas.empty()) --spec.quotas[Band::beginner];
      --spec.count;
      --most;
    }
    std::erase_if(spec.quotas, [](const auto& quota) { return quota.second == 0; });
  }

  /// It goes before harder lessons that it does not rest on.
  void sort_in_last_lesson() {
    for (std::size_t i = levels_.size() - 1; i > setting_.earlier.size(); --i) {
      const std::vector<std::string> taught =
          syllabus_after(std::span(levels_).first(i - 1)).unknown_in(levels_[i - 1]);
      if (difficulty_of(levels_[i]) >= difficulty_of(levels_[i - 1]) ||
          std::ranges::find_first_of(taught, levels_[i].rating.tags) != taught.end())
        return;
      std::swap(levels_[i], levels_[i - 1]);
    }
  }

  std::optional<RatedLevel> lesson_in(const Topic& topic) {
    const auto best = [&] {
      const double last = levels_.size() > setting_.earlier.size() ? difficulty_of(levels_.back()) : 0;
      return choose_lesson(find_candidates(store_, choice_, used_), *topic.game, topic.tag, levels_, last,
                           choice_.spec.seed);
    };
    // A level that only happens to be a lesson is seldom as clear as one that was made so.
    const bool has_made_ones =
        store_.count({.game = topic.game, .tags = {topic.tag}, .only_lessons = true}) > 0;
    if (std::optional<RatedLevel> lesson = has_made_ones ? best() : std::nullopt) return lesson;
    supplier_.make_lessons(store_, choice_, *topic.game, topic.tag, syllabus_.known);
    return best();
  }

  void add_climb(Choice wanted) {
    const bool follows_on =
        levels_.size() > setting_.earlier.size() || (setting_.goes_on && !levels_.empty());
    if (follows_on && wanted.spec.quotas.empty()) {
      const Range<double> span = difficulty_span(wanted.filter);
      const double start = std::min(difficulty_of(levels_.back()), span.high.value_or(100) - narrowest_range);
      if (start > span.low.value_or(0)) wanted.filter.difficulty.low = start;
    }
    const Supplier& maker = wanted.filter == choice_.filter ? supplier_ : supplier_.brief();
    const bool has_enough = setting_.goes_on ? maker.supply(store_, wanted, wanted.spec.count, used_)
                                             : maker.supply_curve(store_, wanted, used_);
    // An untaught mechanic is better than an empty place.
    if (!has_enough && wanted.filter != choice_.filter) supplier_.supply_curve(store_, choice_, used_);

    const std::size_t first = levels_.size();
    for (std::size_t rounds = 2 + wanted.spec.count / longest_run;; --rounds) {
      levels_.resize(first);
      std::ranges::move(chosen(has_enough ? wanted : choice_), std::back_inserter(levels_));
      const std::optional<std::size_t> last = find_long_run(levels_, first);
      if (!last || rounds == 0) return;
      Choice within = wanted;
      within.filter.difficulty = narrowed(wanted.filter, difficulty_of(levels_[std::max(first, *last - 2)]),
                                          difficulty_of(levels_[*last]));
      within.filter.bands.clear();
      if (!supply_other_ideas(store_, within, levels_[*last], syllabus_.known, supplier_)) return;
    }
  }

  [[nodiscard]] std::vector<RatedLevel> chosen(Choice choice) const {
    if (setting_.goes_on) return following_levels(store_, levels_, choice.spec.count, choice, used_);
    Candidates candidates = find_candidates(store_, choice, used_);
    if (choice.spec.curve == Curve::teach) {
      if (choice.spec.quotas.empty()) syllabus_.keep_known(candidates.levels, choice.spec.count);
      choice.spec.curve = Curve::climb;
    }
    return choose_levels(candidates, choice.spec, levels_);
  }

  Store& store_;
  /// Its count is what is left to choose.
  Choice choice_;
  const WorldSetting& setting_;
  const Supplier& supplier_;
  /// With the earlier ones.
  std::vector<RatedLevel> levels_;
  std::set<std::string> used_;
  Syllabus syllabus_;
};

}  // namespace

std::vector<RatedLevel> supply_world(Store& store, const Choice& choice, const WorldSetting& setting,
                                     const Supplier& supplier) {
  return WorldSupply(store, choice, setting, supplier).run();
}

void supply_replacement(Store& store, const Choice& choice, std::span<const RatedLevel> levels,
                        std::size_t index, const std::set<std::string>& used, const Supplier& supplier) {
  const RatedLevel& old = levels[index];
  const auto best = [&] {
    return choose_replacement(find_candidates(store, choice, used), levels, index, choice.spec, true);
  };
  Syllabus syllabus = syllabus_after(levels.first(index));
  for (const std::string& idea : ideas_in(*old.level.game, syllabus.unknown_in(old))) {
    if (!teaches(old, idea, syllabus.known)) continue;
    const std::optional<RatedLevel> found = best();
    if (!found || !teaches(*found, idea, syllabus.known))
      supplier.make_lessons(store, choice, *old.level.game, idea, syllabus.known);
    if (!best()) supplier.supply(store, with_known_only(choice, syllabus, {}), 1, used);
    return;
  }
  syllabus.learn(old);
  Choice wanted = with_known_only(choice, syllabus, {});
  if (!best()) supplier.supply(store, wanted, 1, used);

  const Range<double> room = room_at(levels, index);
  const double own = difficulty_of(old);
  wanted.filter.difficulty = narrowed(choice.filter, std::max(room.low.value_or(own), own - narrowest_range),
                                      std::min(room.high.value_or(own), own + narrowest_range));
  wanted.filter.bands.clear();
  const std::size_t first = index - std::min(index, longest_run);
  const auto around = levels.subspan(first, std::min(index + longest_run + 1, levels.size()) - first);
  constexpr int most_rounds = 3;
  for (int round = 0; round < most_rounds; ++round) {
    const std::optional<RatedLevel> found = best();
    if (!found) return;
    std::vector<RatedLevel> trial(around.begin(), around.end());
    trial[index - first] = *found;
    if (find_long_run(trial, 0) && !find_long_run(around, 0)) {
      if (!supply_other_ideas(store, wanted, *found, syllabus.known, supplier)) return;
    } else if (room.contains(difficulty_of(*found)) || supplier.brief().make(store, wanted, 1) == 0) {
      return;
    }
  }
}

}  // namespace levelsmith::db
