#include "db/curation/recipe_build.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <span>

#include "engine/core/error.hpp"

namespace levelsmith::db {
namespace {

std::vector<PackRecord::Entry> entries_of(const Lock& lock) {
  std::vector<PackRecord::Entry> entries;
  entries.reserve(lock.size());
  for (const LockedLevel& locked : lock) entries.push_back({locked.id, locked.world, {}, locked.options});
  return entries;
}

}  // namespace

RecipeBuild::RecipeBuild(Store& store, const Lock& lock, PackRecord saved, Rate rate)
    : store_(store), rate_(std::move(rate)), saved_(std::move(saved)), former_(entries_of(lock)) {
  const Lock last_built = parse_lock(saved_.lock, "the saved pack's copy of the lock file");
  for (const LockedLevel& locked : lock) adopt(locked.level, last_built);
  // The lock file may have changed in git, and the saved pack by edits. At each place the lock's change wins.
  const Entries base = entries_of(last_built);
  if (!base.empty() && former_ == base) {
    former_ = saved_.entries;
  } else if (base.size() == saved_.entries.size()) {
    for (std::size_t i = 0; i < std::min(base.size(), former_.size()); ++i) {
      if (former_[i] == base[i]) former_[i].id = saved_.entries[i].id;
    }
  }
}

std::string RecipeBuild::adopt(const Level& level, const Lock& before) {
  const std::string id = level_id(*level.game, level.board);
  levels_[id] = level;
  const std::optional<RatedLevel> stored = store_.find(id);
  if (!stored || !can_be_packed(*stored)) store_.insert(std::vector{rate_(level)}, Twins::allow);
  const auto known = std::ranges::find(before, id, &LockedLevel::id);
  const Level former = known != before.end() ? known->level : Level{};
  MarkChange change;
  if (stored && level.name != former.name) change.name = level.name;
  if (stored && level.notes != former.notes) change.notes = level.notes;
  if (change.name || change.notes) store_.mark({&id, 1}, change);
  return id;
}

std::vector<std::string> RecipeBuild::former_ids(const World& world, const std::vector<World>& worlds) const {
  std::vector<std::string> titles;
  for (const PackRecord::Entry& entry : former_) {
    if (titles.empty() || titles.back() != entry.world) titles.push_back(entry.world);
  }
  // A world that was renamed is known by its position.
  std::string title = world.title;
  const auto position = static_cast<std::size_t>(&world - worlds.data());
  if (std::ranges::count(titles, title) == 0 && position < titles.size() &&
      std::ranges::count(worlds, titles[position], &World::title) == 0) {
    title = titles[position];
  }
  std::vector<std::string> ids;
  std::optional<std::set<std::string>> matches;
  for (const PackRecord::Entry& entry : former_) {
    if (entry.world != title) continue;
    if (entry.options != world.options && !matches) {
      matches.emplace();
      store_.for_each({world.choice.filter}, [&](const RatedLevel& level) { matches->insert(level.id); });
    }
    ids.push_back(!matches || matches->contains(entry.id) ? entry.id : "");
  }
  return ids;
}

PackRecord RecipeBuild::fill(const std::vector<World>& worlds,
                             const std::function<Level(const std::string&)>& find_pin,
                             const Supplier& supplier, const std::vector<std::size_t>& swaps) {
  std::map<std::string, std::string> pinned_ids;
  for (const World& world : worlds) {
    for (const auto& [place, pin] : world.pins) {
      const Level level = find_pin(pin);
      const std::string id = level_id(*level.game, level.board);
      if (store_.marks_of(id).decision == Decision::rejected)
        throw InputError(fmt::format("{} is pinned, but rejected; `mark {} --clear` undoes that", pin, id));
      if (!used_.insert(id).second) throw InputError(fmt::format("the level {} is pinned twice", pin));
      // A level that is pinned by id is the lock's, if that has it.
      pinned_ids[pin] = level.source == pin || !levels_.contains(id) ? adopt(level, {}) : id;
    }
  }
  std::vector<std::vector<std::string>> places;
  for (const World& world : worlds) {
    std::vector<std::string>& ids = places.emplace_back(former_ids(world, worlds));
    ids.resize(world.choice.spec.count);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (world.pins.contains(i + 1)) {
        ids[i] = pinned_ids[world.pins.at(i + 1)];
      } else if (!used_.insert(ids[i]).second) {
        ids[i].clear();
      }
    }
  }
  used_.insert(saved_.swapped_out.begin(), saved_.swapped_out.end());

  PackRecord pack{.swapped_out = saved_.swapped_out};
  for (std::size_t i = 0; i < worlds.size(); ++i) {
    World world = worlds[i];
    world.choice.spec.own_tags = world.choice.filter.tags;
    for (const World& later : std::span(worlds).subspan(i + 1))
      std::ranges::copy(later.choice.filter.tags, std::back_inserter(world.choice.spec.later_tags));
    fill_world(pack, world, places[i], supplier);
  }

  std::vector<std::size_t> leaving = rejected_places(store_, pack);
  leaving.insert(leaving.end(), swaps.begin(), swaps.end());
  for (const World& world : worlds) {
    const auto is_here = [&](std::size_t place) {
      return place - 1 < pack.entries.size() && pack.entries[place - 1].world == world.title;
    };
    if (const auto count = std::ranges::count_if(leaving, is_here); count > 0)
      supplier.supply(store_, world.choice, count, used_);
  }
  return pack;
}

void RecipeBuild::fill_world(PackRecord& pack, const World& world, const std::vector<std::string>& ids,
                             const Supplier& supplier) {
  const auto empty = static_cast<std::size_t>(std::ranges::count(ids, ""));
  const auto first_empty = static_cast<std::size_t>(std::ranges::find(ids, "") - ids.begin());
  const auto add = [&](const std::string& id) {
    if (!id.empty()) pack.entries.push_back({id, world.title, {}, world.options});
    used_.insert(id);
  };
  Choice choice = world.choice;
  choice.admits_any_lesson = true;
  std::ranges::for_each(ids.begin(), ids.begin() + static_cast<std::ptrdiff_t>(first_empty), add);
  if (empty == 0) return;

  const bool is_new = empty + world.pins.size() == ids.size();
  if (!is_new && first_empty + empty == ids.size()) {
    supplier.supply(store_, choice, empty, used_);
    append_levels(store_, pack, empty, pack.entries.back(), choice, used_);
    for (const PackRecord::Entry& entry : pack.entries) used_.insert(entry.id);
    return;
  }
  // The empty places take their part of a whole new curve.
  supplier.supply_curve(store_, choice, used_);
  const std::vector<RatedLevel> earlier = stored_pack(store_, pack).levels;
  std::vector<RatedLevel> curve;
  // With new lessons the choice is another, which may call for more.
  constexpr int most_rounds = 3;
  for (int round = 1; round <= most_rounds; ++round) {
    curve = choose_levels(find_candidates(store_, choice, used_), choice.spec, earlier);
    Pack trial{.levels = earlier};
    trial.levels.insert(trial.levels.end(), curve.begin(), curve.end());
    if (round == most_rounds || choice.spec.curve != Curve::teach ||
        !supplier.supply_lessons(store_, trial, earlier.size(), choice, round == 1))
      break;
  }
  for (std::size_t i = first_empty; i < ids.size(); ++i)
    add(ids[i].empty() && i < curve.size() ? curve[i].id : ids[i]);
}

Pack RecipeBuild::finish(PackRecord& pack) const {
  Lock lock;
  for (const auto& [id, world, date, options] : pack.entries) {
    const Level stored = store_.get(id).level;
    Level level = levels_.contains(id) ? levels_.at(id) : stored;
    level.name = stored.name;
    level.notes = stored.notes;
    lock.push_back({id, world, options, std::move(level)});
  }
  pack.lock = lock_text(lock);
  Pack built{.title = pack.title};
  for (const LockedLevel& locked : parse_lock(pack.lock, "the new lock file")) {
    built.levels.push_back(rate_(locked.level));
    if (!locked.world.empty()) built.worlds.push_back(locked.world);
  }
  return built;
}

}  // namespace levelsmith::db
