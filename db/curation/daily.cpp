#include "db/curation/daily.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "engine/core/error.hpp"
#include "output/arranging/weekday_ranges.hpp"
#include "output/packs/shortlist.hpp"

namespace levelsmith::db {
namespace {

using std::chrono::sys_days;

constexpr std::size_t week_length = weekday_names.size();

struct DayCandidate {
  std::uint64_t lot = 0;
  double difficulty = 0;
  std::string id;

  friend auto operator<=>(const DayCandidate&, const DayCandidate&) = default;
};

/// By their lots.
std::vector<DayCandidate> day_candidates(const Store& store, Choice choice) {
  std::erase_if(choice.filter.outside_packs, [&](const std::string& name) { return !store.has_pack(name); });
  std::vector<DayCandidate> matches;
  store.for_each({packable(choice.filter)}, [&](const RatedLevel& level) {
    if (can_be_packed(level))
      matches.push_back({lot_of(level, choice.spec.seed), difficulty_of(level), level.id});
  });
  std::ranges::sort(matches);
  return matches;
}

/// By weekday.
std::array<std::vector<sys_days>, week_length> empty_days(const Arrangement& pack, Days days) {
  std::array<std::vector<sys_days>, week_length> empty;
  for (sys_days day = days.first; day <= days.last; day += std::chrono::days(1)) {
    if (!std::ranges::binary_search(pack.places, day_text(day), {}, &PackPlace::date))
      empty[weekday_of(day)].push_back(day);
  }
  return empty;
}

/// The levels of a daily pack, by day.
class Calendar {
 public:
  explicit Calendar(const Arrangement& pack) : used_(pack.set_aside) {
    for (const PackPlace& place : pack.places)
      fill(parse_day(place.date), {0, difficulty_of(place.rated), place.rated.id});
  }

  /// Starts at a place that follows the week's number, and keeps to the week's rise if it can.
  void fill_in_turn(sys_days day, const std::vector<DayCandidate>& matches) {
    const auto week =
        static_cast<std::size_t>((monday_of(day) - sys_days(std::chrono::year(0) / 1 / 3)).count()) /
        week_length;
    for (const Range<double>& room : {room_for(day), Range<double>{}}) {
      for (std::size_t i = 0; i < matches.size() && !days_.contains(day); ++i) {
        const DayCandidate& level = matches[(week + i) % matches.size()];
        if (!used_.contains(level.id) && room.contains(level.difficulty)) fill(day, level);
      }
    }
  }

  /// With the unused level that breaks the week's rise least. Returns its difficulty.
  std::optional<double> fill_with_nearest(sys_days day, const std::vector<DayCandidate>& matches) {
    if (days_.contains(day)) return std::nullopt;
    const Range<double> room = room_for(day);
    const auto best = std::ranges::min_element(matches, {}, [&](const DayCandidate& level) {
      return std::tuple(used_.contains(level.id), room.distance_to(level.difficulty), level.difficulty);
    });
    if (best == matches.end() || used_.contains(best->id)) return std::nullopt;
    fill(day, *best);
    return best->difficulty;
  }

  void add_new_days(const Store& store, Arrangement& pack) const {
    const std::set<std::string> had = pack.ids();
    edits::Add added;
    for (const auto& [day, level] : days_) {
      if (had.contains(level.id)) continue;
      added.levels.push_back(store.get(level.id));
      added.dates.push_back(day_text(day));
    }
    edit_pack(pack, added);
  }

 private:
  static sys_days monday_of(sys_days day) { return day - std::chrono::days(weekday_of(day)); }

  /// Between the nearest days of its week that have a level.
  [[nodiscard]] Range<double> room_for(sys_days day) const {
    Range<double> room;
    const auto next = days_.upper_bound(day);
    if (next != days_.end() && monday_of(next->first) == monday_of(day)) room.high = next->second.difficulty;
    if (next != days_.begin() && std::prev(next)->first >= monday_of(day))
      room.low = std::prev(next)->second.difficulty;
    return room;
  }

  void fill(sys_days day, const DayCandidate& level) {
    days_.emplace(day, level);
    used_.insert(level.id);
  }

  std::map<sys_days, DayCandidate> days_;
  std::set<std::string> used_;
};

void fill_weekday(const Store& store, Arrangement& pack, std::size_t weekday,
                  const std::vector<sys_days>& days) {
  if (days.empty()) return;
  Calendar calendar(pack);
  const std::vector<DayCandidate> matches = day_candidates(store, pack.choice_on(weekday));
  for (const sys_days day : days) calendar.fill_in_turn(day, matches);
  calendar.add_new_days(store, pack);
}

}  // namespace

void share_out_weekdays(const Store& store, Arrangement& pack) {
  std::vector<DayCandidate> matches = day_candidates(store, pack.usual_day());
  std::ranges::sort(matches, {}, &DayCandidate::difficulty);
  std::array<std::vector<double>, week_length> shares;
  for (std::size_t weekday = 0, next = 0; weekday < week_length; ++weekday) {
    for (; next < matches.size() * (weekday + 1) / week_length; ++next)
      shares[weekday].push_back(matches[next].difficulty);
  }
  pack.recipe.weekday_ranges = weekday_spans(shares);
}

void add_days(const Store& store, Arrangement& pack, Days days) {
  if (!pack.places.empty() && !pack.is_daily())
    throw InputError("the saved pack of that name is not a daily one");
  if (!pack.choice.spec.quotas.empty()) throw InputError("--daily takes no quotas in --band");
  std::vector<Range<double>>& ranges = pack.recipe.weekday_ranges;
  ranges = weekday_ranges_of(pack);
  const bool is_new = ranges.empty();
  if (is_new) share_out_weekdays(store, pack);
  const auto empty = empty_days(pack, days);
  for (std::size_t weekday = 0; weekday < week_length; ++weekday)
    fill_weekday(store, pack, weekday, empty[weekday]);
  if (!is_new) return;

  Calendar calendar(pack);
  const std::vector<DayCandidate> matches = day_candidates(store, pack.usual_day());
  for (sys_days day = days.first; day <= days.last; day += std::chrono::days(1)) {
    const std::optional<double> difficulty = calendar.fill_with_nearest(day, matches);
    if (!difficulty) continue;
    Range<double>& range = ranges[weekday_of(day)];
    range = {std::min(range.low, difficulty), std::max(range.high, difficulty)};
  }
  calendar.add_new_days(store, pack);
}

void supply_days(Store& store, Arrangement& pack, Days days, const Supplier& supplier) {
  const auto empty = empty_days(pack, days);
  // The weekdays that the recipe names come first, as they are the more particular.
  for (const bool is_named : {true, false}) {
    for (std::size_t weekday = 0; weekday < week_length; ++weekday) {
      if (empty[weekday].empty() || pack.recipe.days.contains(weekday_key(weekday)) != is_named) continue;
      if (!is_named && pack.recipe.weekday_ranges.empty()) {
        supplier.supply(store, pack.usual_day(), 2 * week_length, {});
        share_out_weekdays(store, pack);
      }
      supplier.supply(store, pack.choice_on(weekday), empty[weekday].size(), pack.ids_ever());
      fill_weekday(store, pack, weekday, empty[weekday]);
    }
  }
}

std::set<std::size_t> stray_days(const Store& store, const Arrangement& pack, Days days) {
  std::array<std::set<std::string>, week_length> matches;
  for (std::size_t weekday = 0; weekday < week_length; ++weekday) {
    store.for_each({pack.choice_on(weekday).filter},
                   [&](const RatedLevel& level) { matches[weekday].insert(level.id); });
  }
  std::set<std::size_t> strays;
  for (std::size_t i = 0; i < pack.places.size(); ++i) {
    const PackPlace& place = pack.places[i];
    if (days.contains(place.date) && !matches[weekday_of(parse_day(place.date))].contains(place.rated.id))
      strays.insert(i);
  }
  return strays;
}

}  // namespace levelsmith::db
