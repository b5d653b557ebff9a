#include "db/curation/pack_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::db {
namespace {

std::size_t index_of_place(const PackRecord& pack, std::size_t place) {
  if (place >= 1 && place <= pack.entries.size()) return place - 1;
  throw InputError(
      fmt::format("the pack has {}, so there is no place {}", counted(pack.entries.size(), "level"), place));
}

std::set<std::string> ids_in(const PackRecord& pack) {
  std::set<std::string> ids;
  for (const PackRecord::Entry& entry : pack.entries) ids.insert(entry.id);
  return ids;
}

/// A level that was taken out comes back only when there is no other.
std::set<std::string> ids_ever_in(const PackRecord& pack) {
  std::set<std::string> ids = ids_in(pack);
  ids.insert(pack.swapped_out.begin(), pack.swapped_out.end());
  return ids;
}

Choice choice_at(const PackRecord& pack, const PackRecord::Entry& entry, const ChoiceReader& read_choice) {
  Choice choice = read_choice(entry.options.empty() ? pack.options : entry.options);
  choice.admits_any_lesson = !entry.options.empty();
  return choice;
}

bool swap_level(const Store& store, PackRecord& pack, std::size_t index, const ChoiceReader& read_choice) {
  const std::vector<RatedLevel> levels = stored_pack(store, pack).levels;
  Choice choice = choice_at(pack, pack.entries[index], read_choice);
  if (choice.filter.game == nullptr) choice.filter.game = levels[index].level.game;
  auto found =
      choose_replacement(find_candidates(store, choice, ids_ever_in(pack)), levels, index, choice.spec.seed);
  if (!found)
    found = choose_replacement(find_candidates(store, choice, ids_in(pack)), levels, index, choice.spec.seed);
  if (!found) return false;
  pack.swapped_out.push_back(std::exchange(pack.entries[index].id, found->id));
  return true;
}

void put_level(Store& store, PackRecord& pack, std::size_t index, const RatedLevel& level) {
  if (store.marks_of(level.id).decision == Decision::rejected)
    throw InputError(fmt::format("level {0} is rejected; `mark {0} --clear` undoes that", level.id));
  const auto there = std::ranges::find(pack.entries, level.id, &PackRecord::Entry::id);
  if (const auto other = static_cast<std::size_t>(there - pack.entries.begin());
      there != pack.entries.end() && other != index) {
    throw InputError(fmt::format("level {} is already at place {}; --move moves it", level.id, other + 1));
  }
  store.insert({&level, 1}, Twins::allow);
  pack.entries[index].id = level.id;
}

void move_level(PackRecord& pack, std::size_t from, std::size_t to) {
  for (; from < to; ++from) std::swap(pack.entries[from].id, pack.entries[from + 1].id);
  for (; from > to; --from) std::swap(pack.entries[from].id, pack.entries[from - 1].id);
}

void remove_levels(PackRecord& pack, const std::vector<std::size_t>& places) {
  if (places.empty()) return;
  for (const std::size_t place : std::set(places.begin(), places.end()))
    pack.swapped_out.push_back(std::exchange(pack.entries[index_of_place(pack, place)].id, {}));
  std::erase_if(pack.entries, [](const PackRecord::Entry& entry) { return entry.id.empty(); });
  if (pack.entries.empty()) throw InputError("a pack must keep one level at least");
}

void extend_pack(const Store& store, PackRecord& pack, std::size_t count, const ChoiceReader& read_choice) {
  if (count < pack.entries.size()) {
    throw InputError(fmt::format("the pack has {}, and --count only adds; --remove takes levels out",
                                 counted(pack.entries.size(), "level")));
  }
  const PackRecord::Entry last = pack.entries.empty() ? PackRecord::Entry{} : pack.entries.back();
  if (!last.date.empty()) throw InputError("a daily pack grows by --daily, not by --count");
  const Choice choice = choice_at(pack, last, read_choice);
  append_levels(store, pack, count - pack.entries.size(), last, choice, ids_ever_in(pack));
  append_levels(store, pack, count - pack.entries.size(), last, choice, ids_in(pack));
}

}  // namespace

EditReport edit_pack(Store& store, PackRecord& pack, const PackEdits& edits,
                     const ChoiceReader& read_choice) {
  EditReport report;
  for (const std::size_t place : std::set(edits.swaps.begin(), edits.swaps.end())) {
    if (!swap_level(store, pack, index_of_place(pack, place), read_choice)) report.unswapped.push_back(place);
  }
  for (const auto& [place, level] : edits.puts) put_level(store, pack, index_of_place(pack, place), level);
  for (const auto& [from, to] : edits.moves)
    move_level(pack, index_of_place(pack, from), index_of_place(pack, to));
  remove_levels(pack, edits.removals);
  if (edits.count) extend_pack(store, pack, *edits.count, read_choice);
  for (const std::size_t place : rejected_places(store, pack)) {
    if (swap_level(store, pack, place - 1, read_choice)) {
      report.replaced.push_back(place);
    } else if (std::ranges::count(report.unswapped, place) == 0) {
      report.unswapped.push_back(place);
    }
  }
  return report;
}

std::vector<std::size_t> rejected_places(const Store& store, const PackRecord& pack) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < pack.entries.size(); ++i) {
    if (store.marks_of(pack.entries[i].id).decision == Decision::rejected) places.push_back(i + 1);
  }
  return places;
}

void append_levels(const Store& store, PackRecord& pack, std::size_t count, PackRecord::Entry model,
                   Choice choice, const std::set<std::string>& used) {
  if (count == 0) return;
  const std::vector<RatedLevel> earlier = stored_pack(store, pack).levels;
  choice.spec = {.count = count, .curve = Curve::climb, .seed = choice.spec.seed};
  Candidates candidates = find_candidates(store, choice, used);
  std::vector<RatedLevel>& levels = candidates.levels;
  const double reached = earlier.empty() ? 0 : difficulty_of(earlier.back());
  const auto harder = std::ranges::lower_bound(levels, reached, {}, difficulty_of);
  const auto hardest = levels.end() - std::min(std::ssize(levels), static_cast<std::ptrdiff_t>(count));
  levels.erase(levels.begin(), std::min(harder, hardest));
  for (const RatedLevel& level : choose_levels(candidates, choice.spec, earlier)) {
    model.id = level.id;
    pack.entries.push_back(model);
  }
}

Pack stored_pack(const Store& store, const PackRecord& pack) {
  Pack loaded{.title = pack.title};
  for (const auto& [id, world, date, options] : pack.entries) {
    if (!can_be_packed(loaded.levels.emplace_back(store.get(id))))
      throw InputError(fmt::format("level {} of the pack has no solution or rating any more", id));
    if (!pack.entries.front().world.empty()) loaded.worlds.push_back(world);
    if (!pack.entries.front().date.empty()) loaded.dates.push_back(date);
  }
  return loaded;
}

}  // namespace levelsmith::db
