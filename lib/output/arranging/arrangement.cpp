#include "output/arranging/arrangement.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/core/number_text.hpp"
#include "engine/core/text.hpp"
#include "output/arranging/days.hpp"
#include "output/arranging/weekday_ranges.hpp"

namespace levelsmith {
namespace {

void require_newcomer(const Arrangement& pack, const RatedLevel& level, std::size_t own_place) {
  if (!can_be_packed(level)) throw InputError("only a level that can be won goes in a pack");
  for (std::size_t i = 0; i < pack.places.size(); ++i) {
    if (i != own_place && pack.places[i].rated.id == level.id)
      throw InputError(fmt::format("level {} is already at place {}", level.id, i + 1));
  }
}

void pass_into_world(PackPlace& place, const std::string& world, const std::string& origin) {
  place.by_hand |= place.origin != origin;
  place.world = world;
  place.origin = origin;
}

void make_edit(Arrangement& pack, const edits::Put& put) {
  require_place(pack, put.place);
  require_newcomer(pack, put.level, put.place);
  PackPlace& place = pack.places[put.place];
  pack.set_aside.insert(std::exchange(place.rated, put.level).id);
  place.pin.clear();
  place.by_hand = put.by_hand;
}

void make_edit(Arrangement& pack, const edits::Add& add) {
  std::vector<PackPlace>& places = pack.places;
  if (places.size() + add.levels.size() > largest_pack)
    throw InputError(fmt::format("a pack holds {} at most", count_text(largest_pack, "level")));
  for (std::size_t i = 0; i < add.levels.size(); ++i) {
    if (pack.is_daily() && add.dates.empty())
      throw InputError("a daily pack grows only by days, with `levelsmith pack --daily`");
    require_newcomer(pack, add.levels[i], places.size());
    PackPlace place{.rated = add.levels[i], .date = add.dates.empty() ? "" : add.dates[i], .by_hand = true};
    const auto next = std::ranges::upper_bound(places, place.date, {}, &PackPlace::date);
    if (!places.empty()) {
      const PackPlace& neighbour = next == places.begin() ? *next : *std::prev(next);
      pass_into_world(place, neighbour.world, neighbour.origin);
    } else if (!pack.recipe.worlds.empty()) {
      pass_into_world(place, pack.recipe.worlds.back().title, pack.recipe.worlds.back().title);
    }
    places.insert(next, std::move(place));
  }
}

void make_edit(Arrangement& pack, const edits::Move& move) {
  std::vector<PackPlace>& places = pack.places;
  for (const std::size_t index : {move.from, move.to, move.beside.value_or(0)}) require_place(pack, index);
  std::size_t to = move.to;
  if (move.beside) {
    const PackPlace& host = places[*move.beside];
    std::size_t first = *move.beside;
    while (first > 0 && places[first - 1].world == host.world) --first;
    const std::size_t end = pack.world_end(first);
    to = std::clamp(to, first - (move.from < first ? 1 : 0), end - (move.from < end ? 1 : 0));
    pass_into_world(places[move.from], host.world, host.origin);
  }
  for (std::size_t at = move.from; at != to;) {
    PackPlace& left = places[at];
    PackPlace& reached = places[at < to ? ++at : --at];
    std::swap(left, reached);
    std::swap(left.date, reached.date);
    if (move.beside) continue;
    const auto [world, origin] = std::pair(left.world, left.origin);
    pass_into_world(left, reached.world, reached.origin);
    pass_into_world(reached, world, origin);
  }
  places[to].by_hand |= move.from != to;
}

void make_edit(Arrangement& pack, const edits::Remove& removal) {
  require_place(pack, removal.place);
  pack.set_aside.insert(pack.places[removal.place].rated.id);
  pack.places.erase(pack.places.begin() + static_cast<std::ptrdiff_t>(removal.place));
}

void make_edit(Arrangement& pack, const edits::NameWorld& naming) {
  require_place(pack, naming.first);
  for (std::size_t i = naming.first, end = pack.world_end(i); i < end; ++i)
    pack.places[i].world = naming.title;
  title_all_worlds(pack.places);
}

void make_edit(Arrangement& pack, const edits::SetTitle& titling) {
  pack.title = titling.title;
}

/// The pins that the pack honours, each in words. A world that has become too short ends with its pin.
std::set<std::string> honoured_pins(const Arrangement& pack) {
  std::set<std::string> honoured;
  for (const RecipeWorld& world : pack.recipe.worlds) {
    const std::vector<std::size_t> own = pack.places_of(world.title);
    for (const auto& [number, pin] : world.pins) {
      if (const std::size_t place = std::min(number, own.size());
          place > 0 && pack.places[own[place - 1]].pin == pin) {
        honoured.insert(fmt::format("{} at place {}{}", pin, number,
                                    world.title.empty() ? "" : " of '" + world.title + "'"));
      }
    }
  }
  return honoured;
}

}  // namespace

bool Arrangement::has_places_of(const Arrangement& other) const {
  return std::ranges::equal(places, other.places, [](const PackPlace& a, const PackPlace& b) {
    return a.rated.id == b.rated.id && a.world == b.world && a.date == b.date;
  });
}

std::vector<RatedLevel> Arrangement::levels(std::size_t count) const {
  std::vector<RatedLevel> found;
  for (std::size_t i = 0; i < std::min(count, places.size()); ++i) {
    if (!places[i].rated.id.empty()) found.push_back(places[i].rated);
  }
  return found;
}

std::set<std::string> Arrangement::ids() const {
  std::set<std::string> found;
  for (const PackPlace& place : places) found.insert(place.rated.id);
  return found;
}

std::set<std::string> Arrangement::ids_ever() const {
  std::set<std::string> found = ids();
  found.insert(set_aside.begin(), set_aside.end());
  return found;
}

std::vector<std::size_t> Arrangement::places_of(const std::string& origin) const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i].origin == origin) found.push_back(i);
  }
  return found;
}

std::size_t Arrangement::world_end(std::size_t index) const {
  std::size_t end = index;
  while (end < places.size() && places[end].world == places[index].world) ++end;
  return end;
}

Choice Arrangement::choice_for(const PackPlace& place) const {
  if (!place.date.empty()) return choice_on(weekday_of(parse_day(place.date)));
  const auto world = std::ranges::find(recipe.worlds, place.origin, &RecipeWorld::title);
  if (world == recipe.worlds.end()) return choice;
  Choice found{world->choice.filter, world->choice.spec, true};
  found.spec.own_tags = found.filter.tags;
  for (auto later = std::next(world); later != recipe.worlds.end(); ++later)
    std::ranges::copy(later->choice.filter.tags, std::back_inserter(found.spec.later_tags));
  return found;
}

Choice Arrangement::choice_on(std::size_t weekday) const {
  if (const auto named = recipe.days.find(weekday_key(weekday)); named != recipe.days.end())
    return named->second;
  Choice found = usual_day();
  if (const std::vector<Range<double>> ranges = weekday_ranges_of(*this); weekday < ranges.size()) {
    const Range<double> span = difficulty_span(found.filter);
    const auto within = [&](const std::optional<double>& end) {
      return std::max(span.low.value_or(0), std::min(end.value_or(0), span.high.value_or(100)));
    };
    found.filter.difficulty = {within(ranges[weekday].low), within(ranges[weekday].high)};
  }
  return found;
}

const Choice& Arrangement::usual_day() const {
  const auto rest = recipe.days.find("");
  return rest != recipe.days.end() ? rest->second : choice;
}

std::vector<const Game*> Arrangement::chosen_games() const {
  std::vector<const Game*> games{choice.filter.game};
  for (const RecipeWorld& world : recipe.worlds) games.push_back(world.choice.filter.game);
  for (const auto& [key, day] : recipe.days) games.push_back(day.filter.game);
  std::erase(games, nullptr);
  return games;
}

void edit_pack(Arrangement& pack, const PackEdit& edit) {
  const std::set<std::string> before = honoured_pins(pack);
  std::visit([&](const auto& change) { make_edit(pack, change); }, edit);
  const std::set<std::string> after = honoured_pins(pack);
  for (const std::string& pin : before) {
    if (!after.contains(pin))
      throw InputError(fmt::format("the recipe pins {}; change that there, and build it again", pin));
  }
}

void require_place(const Arrangement& pack, std::size_t index) {
  if (index < pack.places.size()) return;
  throw InputError(fmt::format("the pack has {}, so there is no place {}",
                               counted(pack.places.size(), "level"), index + 1));
}

void title_all_worlds(std::vector<PackPlace>& places) {
  std::set<std::string> titles;
  for (const PackPlace& place : places) titles.insert(place.world);
  if (titles.size() == 1 || !titles.contains("")) return;
  std::string title;
  for (int number = 1; titles.contains(title); ++number) title = fmt::format("World {}", number);
  for (PackPlace& place : places) {
    if (place.world.empty()) place.world = title;
  }
}

Pack shipped_pack(const Arrangement& pack, const std::string& name) {
  Pack shipped{.title = pack.title.empty() ? name : pack.title, .identity = pack.identity};
  for (const PackPlace& place : pack.places) {
    if (!can_be_packed(shipped.levels.emplace_back(place.rated)))
      throw InputError(
          fmt::format("level {} of the pack has no solution or rating any more", place.rated.id));
    if (!pack.places.front().world.empty()) shipped.worlds.push_back(place.world);
    if (pack.is_daily()) shipped.dates.push_back(place.date);
  }
  shipped.theme = pack.theme;
  // A world that was renamed by hand keeps its introduction.
  for (const auto& [title, intro] : pack.theme.world_intros) {
    const auto first = std::ranges::find(pack.places, title, &PackPlace::origin);
    if (first != pack.places.end() && std::ranges::count(pack.places, title, &PackPlace::world) == 0)
      shipped.theme.world_intros.try_emplace(first->world, intro);
  }
  return shipped;
}

}  // namespace levelsmith
