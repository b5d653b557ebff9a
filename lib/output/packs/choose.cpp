#include "output/packs/choose.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <limits>

#include "engine/design/similarity/play_likeness.hpp"
#include "output/packs/lessons.hpp"
#include "output/packs/level_costs.hpp"
#include "output/packs/pack.hpp"
#include "output/packs/shortlist.hpp"

namespace levelsmith {

namespace {

// A candidate's cost starts as a seeded number from 0 to 1.
constexpr double cost_of_extra_mechanic = 2;
constexpr double cost_of_hurried_mechanic = 1;
constexpr double cost_of_skipped_lesson = 5;
constexpr double cost_of_untaught_mechanic = 12;
constexpr double cost_of_twin = 6;
constexpr double cost_of_same_events = 2.5;
/// For each point of difficulty between a level and where it should be.
constexpr double cost_of_missed_point = 0.7;
constexpr double cost_of_broken_order = 20;
constexpr double reward_for_new_mechanic = 0.6;
constexpr double reward_for_practice = 2;
constexpr double reward_for_favourite = 3;

/// Unrelated levels are about this alike.
constexpr double harmless_likeness = 0.55;

constexpr std::size_t places_for_practice = 3;

/// How many levels back a player would recall one, and how many candidates are compared with them.
constexpr std::size_t recalled_levels = 40;
constexpr std::size_t compared_candidates = 24;

bool has_tag(const RatedLevel& level, const std::string& tag) {
  return std::ranges::count(level.rating.tags, tag) > 0;
}

/// Follows a player through a pack, and picks the level that suits what they have played so far.
class LevelChooser {
 public:
  using Cost = std::function<double(const RatedLevel&)>;

  LevelChooser(const Candidates& candidates, PackSpec spec, std::span<const RatedLevel> earlier)
      : candidates_(candidates), spec_(std::move(spec)), neighbours_(spec_.own_tags) {
    for (const RatedLevel& level : earlier) play(level);
  }

  void play(const RatedLevel& level) {
    ++levels_since_new_;
    for (const std::string& tag : level.rating.tags) unpractised_.erase(tag);
    for (const std::string& tag : new_mechanics(level)) {
      known_.insert(tag);
      unpractised_.insert(tag);
      newest_ = tag;
      levels_since_new_ = 0;
    }
    played_.insert(level.id);
    neighbours_.add_before(level);
    recall(level);
  }

  /// Keeps the next level unlike this one.
  void recall(const RatedLevel& level) {
    recalled_.emplace_front(level);
    if (recalled_.size() > recalled_levels) recalled_.pop_back();
  }

  [[nodiscard]] NeighbouringIdeas& neighbours() { return neighbours_; }
  [[nodiscard]] const KnownMechanics& known() const { return known_; }

  /// Null if all have been played, or cost infinitely much.
  [[nodiscard]] const RatedLevel* cheapest(Rung rung, const Cost& cost_of) const {
    std::vector<std::pair<double, const RatedLevel*>> ranked;
    for (const RatedLevel& level : rung) {
      const double reward = candidates_.favourites.contains(level.id) ? reward_for_favourite : 0;
      if (played_.contains(level.id)) continue;
      ranked.emplace_back(luck_of(level) + cost_of(level) + neighbours_.repetition_cost(level) - reward,
                          &level);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), compared_candidates));
    const RatedLevel* best = nullptr;
    double least = std::numeric_limits<double>::infinity();
    for (const auto& [cost, level] : ranked) {
      if (cost >= least) break;
      if (const double total = cost + likeness_cost(*level) + dullness_cost(*level) + clutter_cost(*level);
          total < least) {
        least = total;
        best = level;
      }
    }
    return best;
  }

  [[nodiscard]] std::vector<std::string> new_mechanics(const RatedLevel& level) const {
    std::vector<std::string> tags = mechanics_of(level);
    std::erase_if(tags, [&](const std::string& tag) { return known_.contains(tag); });
    return tags;
  }

  [[nodiscard]] bool is_lesson(const RatedLevel& level) const {
    return std::ranges::any_of(new_mechanics(level),
                               [&](const auto& tag) { return teaches(level, tag, known_); });
  }

  /// Taking a lone new mechanic early leaves fewer to arrive together later. With `inserts_lessons`, a level
  /// that needs a lesson will give way to it.
  [[nodiscard]] double teaching_cost(const RatedLevel& level, bool inserts_lessons, bool is_late) const {
    const std::vector<std::string> tags = new_mechanics(level);
    if (tags.empty()) return -practice_reward(level);
    double cost = cost_of_extra_mechanic * static_cast<double>(ideas_in(*level.level.game, tags).size() - 1);
    cost += levels_since_new_ == 0 ? cost_of_hurried_mechanic : -reward_for_new_mechanic;
    // The first level teaches the moves, and the last ones leave no room for practice.
    if (played_.empty() || is_late) cost += cost_of_skipped_lesson;
    if (std::ranges::find_first_of(tags, spec_.later_tags) != tags.end()) cost += cost_of_broken_order;
    if (skips_a_simpler_idea(*level.level.game, tags)) cost += cost_of_extra_mechanic;
    const bool has_lesson =
        inserts_lessons && std::ranges::any_of(tags, [&](const auto& tag) { return can_teach_now(tag); });
    if (is_lesson(level)) return cost - reward_for_new_mechanic + (has_lesson ? harshness_cost(level) : 0);
    if (has_lesson) return cost;
    const auto could_be_taught = [&](const std::string& tag) {
      return std::ranges::any_of(candidates_.lessons,
                                 [&](const RatedLevel& lesson) { return has_tag(lesson, tag); });
    };
    return cost + (std::ranges::any_of(tags, could_be_taught) ? cost_of_skipped_lesson : 0);
  }

  /// The simplest lesson that the level calls for, or else the level itself.
  [[nodiscard]] const RatedLevel* or_its_lesson(const RatedLevel& level) const {
    std::vector<std::string> ideas = ideas_in(*level.level.game, new_mechanics(level));
    if (ideas.empty() || (ideas.size() == 1 && is_lesson(level))) return &level;
    const RatedLevel* lesson = cheapest(candidates_.lessons, [&](const RatedLevel& candidate) {
      const auto is_taught = [&](const std::string& tag) { return teaches(candidate, tag, known_); };
      if (candidate.level.game != level.level.game || std::ranges::none_of(ideas, is_taught))
        return std::numeric_limits<double>::infinity();
      // The simplest idea first, and the smallest step in difficulty.
      return cost_of_skipped_lesson *
                 static_cast<double>(std::ranges::find_if(ideas, is_taught) - ideas.begin()) +
             std::abs(difficulty_of(level) - difficulty_of(candidate)) / band_width +
             harshness_cost(candidate);
    });
    return lesson != nullptr ? lesson : &level;
  }

 private:
  /// The shortlist kept the low lots of the seed itself, so these are drawn afresh.
  [[nodiscard]] double luck_of(const RatedLevel& level) const {
    return static_cast<double>(lot_of(level, ~spec_.seed) >> 11) * 0x1p-53;
  }

  [[nodiscard]] bool can_teach_now(const std::string& tag) const {
    return std::ranges::any_of(candidates_.lessons,
                               [&](const RatedLevel& lesson) { return teaches(lesson, tag, known_); });
  }

  [[nodiscard]] bool skips_a_simpler_idea(const Game& game, const std::vector<std::string>& tags) const {
    for (const Mechanic& mechanic : game.about().mechanics) {
      if (std::ranges::count(tags, mechanic.tag) > 0) break;
      if (!known_.contains(mechanic.tag) && can_teach_now(std::string(mechanic.tag))) return true;
    }
    return false;
  }

  /// After a new mechanic comes a level with it and little else, and then one that has another too.
  [[nodiscard]] double practice_reward(const RatedLevel& level) const {
    if (levels_since_new_ > 1 || !has_tag(level, newest_)) {
      const auto is_used = [&](const std::string& tag) { return has_tag(level, tag); };
      return std::ranges::any_of(unpractised_, is_used) ? reward_for_practice : 0;
    }
    const auto mechanics = static_cast<double>(mechanics_of(level).size());
    if (levels_since_new_ == 0) return reward_for_practice * (1 + 1 / mechanics);
    return reward_for_practice * (mechanics > 1 ? 1.25 : 0.5);
  }

  [[nodiscard]] double likeness_cost(const RatedLevel& level) const {
    const PlayProfile profile(level);
    const auto excess = [](double likeness) {
      return std::pow(std::max(0.0, likeness - harmless_likeness) / (1 - harmless_likeness), 2);
    };
    double twin = 0;
    double same_events = 0;
    double back = 0;
    for (const PlayProfile& earlier : recalled_) {
      ++back;
      twin =
          std::max(twin, excess(profile.surface_likeness(earlier, harmless_likeness)) * (1 + 1 / back) / 2);
      if (back <= 4) same_events = std::max(same_events, excess(profile.event_likeness(earlier)) / back);
    }
    return cost_of_twin * twin + cost_of_same_events * same_events;
  }

  const Candidates& candidates_;
  PackSpec spec_;
  NeighbouringIdeas neighbours_;
  std::set<std::string> played_;
  /// The mechanics that only one level has had.
  std::set<std::string> unpractised_;
  /// The latest first.
  std::deque<PlayProfile> recalled_;
  KnownMechanics known_;
  std::string newest_;
  /// 0 at the start too, where the moves themselves are new.
  int levels_since_new_ = 0;
};

std::vector<Rung> rungs_for(std::span<const RatedLevel> candidates, const PackSpec& spec) {
  if (spec.quotas.empty()) return cut_into_rungs(candidates, spec.count);
  std::vector<Rung> rungs;
  for (const auto& [band, quota] : spec.quotas) {
    const auto in_band = std::ranges::equal_range(candidates, band, {}, band_of_level);
    for (const Rung rung : cut_into_rungs({in_band.begin(), in_band.end()}, quota)) rungs.push_back(rung);
  }
  return rungs;
}

double cost_of_missing(const RatedLevel& level, const RatedLevel& target) {
  return cost_of_missed_point * std::abs(difficulty_of(level) - difficulty_of(target));
}

/// Where a level of another idea may be sought for a place of a climb: from the last one chosen to a little
/// above the place's own rung, with a level left for each later place.
Rung wider_rung(const std::vector<Rung>& rungs, std::size_t index, Rung::iterator reached,
                double difficulty) {
  constexpr std::size_t most_rungs_ahead = 3;
  constexpr double most_points_ahead = 8;
  const auto end = std::min(rungs[std::min(index + most_rungs_ahead, rungs.size() - 1)].end(),
                            rungs.back().end() - static_cast<std::ptrdiff_t>(rungs.size() - 1 - index));
  return {reached, std::ranges::upper_bound(reached, std::max(reached, end), difficulty + most_points_ahead,
                                            {}, difficulty_of)};
}

}  // namespace

std::vector<RatedLevel> choose_levels(const Candidates& candidates, const PackSpec& spec,
                                      std::span<const RatedLevel> earlier) {
  const std::vector<Rung> rungs = rungs_for(candidates.levels, spec);
  LevelChooser chooser(candidates, spec, earlier);
  std::vector<RatedLevel> chosen;
  if (rungs.empty()) return chosen;
  const bool is_one_climb = spec.quotas.empty() && spec.curve != Curve::sawtooth;
  // Past the last level that was chosen from a rung.
  auto reached = rungs.front().begin();
  bool gave_way = false;
  for (const std::size_t index : rung_order(spec.curve, rungs.size())) {
    // The level that called for a lesson is the natural one to practise it on.
    Rung rung = gave_way && is_one_climb ? Rung(rungs[index - 1].begin(), rungs[index].end()) : rungs[index];
    if (is_one_climb) rung = {std::max(rung.begin(), reached), std::max(rung.end(), reached + 1)};
    const bool is_top = index + 1 == rungs.size();
    const bool inserts_lessons = spec.curve == Curve::teach && !is_top &&
                                 (spec.quotas.empty() || band_of_level(rung.front()) == Band::beginner);
    const auto cost_of = [&](const RatedLevel& level) {
      // The pack should reach both ends of its range.
      const bool is_an_end = is_top != (index == 0);
      return chooser.teaching_cost(level, inserts_lessons,
                                   chosen.size() + places_for_practice >= rungs.size()) +
             (is_an_end ? cost_of_missing(level, is_top ? rung.back() : rung.front()) : 0);
    };
    const RatedLevel* best = chooser.cheapest(rung, cost_of);
    if (best != nullptr && is_one_climb && chooser.neighbours().makes_long_run(*best)) {
      const RatedLevel& first = *best;
      best = chooser.cheapest(
          wider_rung(rungs, index, reached, difficulty_of(first)),
          [&](const RatedLevel& level) { return cost_of(level) + cost_of_missing(level, first) / 4; });
    }
    const bool is_from_rung = best != nullptr;
    // Its levels may all have served as lessons.
    if (best == nullptr) {
      best = chooser.cheapest(candidates.levels,
                              [&](const RatedLevel& level) { return cost_of_missing(level, rung.back()); });
    }
    if (best == nullptr) break;
    chooser.play(chosen.emplace_back(*(inserts_lessons ? chooser.or_its_lesson(*best) : best)));
    gave_way = chosen.back().id != best->id;
    if (is_from_rung && !gave_way) reached += best - &*reached + 1;
  }
  return chosen;
}

std::optional<RatedLevel> choose_lesson(const Candidates& candidates, const Game& game,
                                        const std::string& tag, std::span<const RatedLevel> earlier,
                                        double least_difficulty, std::uint64_t seed) {
  constexpr double cost_of_a_point = 0.15;
  const LevelChooser chooser(candidates, {.seed = seed}, earlier);
  const RatedLevel* best = chooser.cheapest(candidates.lessons, [&](const RatedLevel& level) {
    if (level.level.game->name() != game.name() || !teaches(level, tag, chooser.known()))
      return std::numeric_limits<double>::infinity();
    const auto ideas = static_cast<double>(ideas_in(game, chooser.new_mechanics(level)).size());
    const double fall = least_difficulty - difficulty_of(level);
    return harshness_cost(level) + cost_of_extra_mechanic * ideas + cost_of_a_point * difficulty_of(level) +
           (fall > 0 ? 1 + cost_of_missed_point * fall : 0);
  });
  return best != nullptr ? std::optional(*best) : std::nullopt;
}

Range<double> room_at(std::span<const RatedLevel> levels, std::size_t index) {
  const double own = difficulty_of(levels[index]);
  Range<double> room;
  for (const std::size_t beside : {index - 1, index + 1}) {
    if (beside >= levels.size()) continue;
    const double other = difficulty_of(levels[beside]);
    const bool is_below = other < own || (other == own && beside < index);
    if (room.contains(other)) (is_below ? room.low : room.high) = other;
  }
  return room;
}

std::optional<RatedLevel> choose_replacement(const Candidates& candidates, std::span<const RatedLevel> levels,
                                             std::size_t index, const PackSpec& spec, bool keeps_teaching) {
  const RatedLevel& old = levels[index];
  LevelChooser chooser(candidates, {.seed = spec.seed, .own_tags = spec.own_tags}, levels.first(index));
  const Range<double> room = room_at(levels, index);
  const std::span<const RatedLevel> later = levels.subspan(index + 1);
  for (const RatedLevel& level : later.first(std::min(later.size(), longest_run)))
    chooser.neighbours().add_after(level);
  chooser.recall(old);
  if (index + 1 < levels.size()) chooser.recall(levels[index + 1]);

  const std::vector<std::string> introduced = chooser.new_mechanics(old);
  const bool was_lesson = chooser.is_lesson(old);
  const bool is_needed_later = std::ranges::any_of(later, [&](const RatedLevel& level) {
    return std::ranges::find_first_of(introduced, level.rating.tags) != introduced.end();
  });
  std::vector<RatedLevel> choices = candidates.levels;
  if (was_lesson) choices.insert(choices.end(), candidates.lessons.begin(), candidates.lessons.end());
  const RatedLevel* best = chooser.cheapest(choices, [&](const RatedLevel& level) {
    const std::vector<std::string> brought = chooser.new_mechanics(level);
    std::vector<std::string> changed;
    std::ranges::set_symmetric_difference(introduced, brought, std::back_inserter(changed));
    const bool keeps_lesson = !was_lesson || (changed.empty() && chooser.is_lesson(level));
    const bool leaves_untaught =
        keeps_lesson ? !std::ranges::includes(introduced, brought) : is_needed_later || !brought.empty();
    if (leaves_untaught && keeps_teaching) return std::numeric_limits<double>::infinity();
    return cost_of_missing(level, old) + cost_of_extra_mechanic * static_cast<double>(changed.size()) +
           (leaves_untaught ? cost_of_untaught_mechanic : 0) +
           (band_of_level(level) == band_of_level(old) ? 0 : cost_of_twin) +
           (keeps_lesson ? 0 : cost_of_broken_order) +
           (room.contains(difficulty_of(level)) ? 0 : cost_of_broken_order);
  });
  return best != nullptr ? std::optional(*best) : std::nullopt;
}

std::vector<std::size_t> find_near_twins(std::span<const RatedLevel> levels) {
  std::vector<std::size_t> places;
  for (std::size_t i = 1; i < levels.size(); ++i) {
    if (PlayProfile(levels[i]).surface_likeness(PlayProfile(levels[i - 1])) > near_twin_likeness)
      places.push_back(i);
  }
  return places;
}

}  // namespace levelsmith
