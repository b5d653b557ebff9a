#include "db/curation/daily.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "output/packs/pack.hpp"
#include "output/packs/shortlist.hpp"

namespace levelsmith::db {
namespace {

using std::chrono::sys_days;

constexpr int week_length = 7;

sys_days parse_day(std::string_view text) {
  const auto part = [&](std::size_t at, std::size_t size) {
    return whole_number(text.substr(at, size)).value_or(0);
  };
  if (text.size() == 10) {
    const auto date = std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2);
    if (date.ok() && day_text(date) == text) return date;
  }
  throw InputError(fmt::format("expected a day of the calendar, such as 2027-01-04, not '{}'", text));
}

struct DayCandidate {
  double difficulty = 0;
  std::uint64_t lot = 0;
  std::string id;

  friend auto operator<=>(const DayCandidate&, const DayCandidate&) = default;
};

/// The levels of a daily pack, by day.
class Calendar {
 public:
  Calendar(const Store& store, const Arrangement& pack) : used_(pack.set_aside) {
    const Choice& choice = pack.choice;
    for (const PackPlace& place : pack.places)
      fill(parse_day(place.date), {difficulty_of(place.rated), 0, place.rated.id});
    store.for_each({packable(choice.filter)}, [&](const RatedLevel& level) {
      if (can_be_packed(level))
        matches_.push_back({difficulty_of(level), lot_of(level, choice.spec.seed), level.id});
    });
    std::ranges::sort(matches_);
    for (int weekday = 0; weekday < week_length; ++weekday)
      std::ranges::sort(share_of(weekday), {}, &DayCandidate::lot);
  }

  /// From the weekday's share, starting at a place that follows the week's number.
  void fill_from_share(sys_days day) {
    const std::span<DayCandidate> share = share_of(weekday_of(day));
    const auto week = static_cast<std::size_t>(
        (monday_of(day) - sys_days(std::chrono::year(0) / 1 / 3)).count() / week_length);
    const Range<double> room = room_for(day);
    for (std::size_t i = 0; i < share.size() && !days_.contains(day); ++i) {
      const DayCandidate& level = share[(week + i) % share.size()];
      if (!used_.contains(level.id) && room.contains(level.difficulty)) fill(day, level);
    }
  }

  /// For a day whose share has run out: the unused level that breaks the week's rise least.
  void fill_from_rest(sys_days day) {
    if (days_.contains(day)) return;
    const Range<double> room = room_for(day);
    const auto best = std::ranges::min_element(matches_, {}, [&](const DayCandidate& level) {
      return std::tuple(used_.contains(level.id), room.distance_to(level.difficulty), level.difficulty);
    });
    if (best != matches_.end() && !used_.contains(best->id)) fill(day, *best);
  }

  [[nodiscard]] const std::map<sys_days, DayCandidate>& days() const { return days_; }

 private:
  static int weekday_of(sys_days day) {
    return static_cast<int>(std::chrono::weekday(day).iso_encoding()) - 1;
  }
  static sys_days monday_of(sys_days day) { return day - std::chrono::days(weekday_of(day)); }

  std::span<DayCandidate> share_of(int weekday) {
    const auto start = [&](int part) { return matches_.begin() + std::ssize(matches_) * part / week_length; };
    return {start(weekday), start(weekday + 1)};
  }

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

  std::vector<DayCandidate> matches_;
  std::map<sys_days, DayCandidate> days_;
  std::set<std::string> used_;
};

}  // namespace

Days parse_days(std::string_view text) {
  const std::size_t dots = text.find("..");
  const Days days{parse_day(trimmed(text.substr(0, dots))),
                  parse_day(trimmed(dots == std::string_view::npos ? text : text.substr(dots + 2)))};
  if (days.last < days.first)
    throw InputError(fmt::format("the range '{}' is empty: put its first day first", text));
  return days;
}

std::string day_text(sys_days day) {
  const std::chrono::year_month_day date(day);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

void add_days(const Store& store, Arrangement& pack, Days days) {
  if (!pack.places.empty() && !pack.is_daily())
    throw InputError("the saved pack of that name is not a daily one");
  if (!pack.choice.spec.quotas.empty()) throw InputError("--daily takes no quotas in --band");
  Calendar calendar(store, pack);
  for (sys_days day = days.first; day <= days.last; day += std::chrono::days(1))
    calendar.fill_from_share(day);
  for (sys_days day = days.first; day <= days.last; day += std::chrono::days(1)) calendar.fill_from_rest(day);
  const std::set<std::string> had = pack.ids();
  edits::Add added;
  for (const auto& [day, level] : calendar.days()) {
    if (had.contains(level.id)) continue;
    added.levels.push_back(store.get(level.id));
    added.dates.push_back(day_text(day));
  }
  edit_pack(pack, added);
}

}  // namespace levelsmith::db
