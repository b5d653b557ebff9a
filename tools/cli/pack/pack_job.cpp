#include "cli/pack/pack_job.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "cli/terminal/terminal.hpp"
#include "db/curation/picking.hpp"
#include "db/curation/recipe_build.hpp"
#include "db/curation/worlds.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "formats/game_files.hpp"
#include "output/packs/advice.hpp"
#include "output/packs/exports.hpp"

namespace levelsmith::cli {
namespace {

void report_generated(const generation::Recipe& recipe, std::size_t added) {
  std::string text = count_text(added, recipe.lesson.empty() ? "level" : "lesson");
  if (!recipe.lesson.empty()) text += " in " + recipe.lesson;
  if (const auto [low, high] = recipe.difficulty; low || high)
    text += fmt::format(" of difficulty {:.0f} to {:.0f}", low.value_or(0), high.value_or(100));
  note(fmt::format("Generated {}.", text));
}

}  // namespace

db::Supplier PackJob::supplier() {
  return {{.time = time.value_or(std::chrono::minutes(1)), .gives_up_soon = !time, .model = model()},
          report_generated};
}

const Model& PackJob::model() {
  if (!model_)
    model_ = recipe || name || from || given_levels.empty() ? model_option.model_for(database)
                                                            : model_option.model();
  return *model_;
}

RatedLevel PackJob::rated(const FoundLevel& found, const std::optional<Budget>& own_budget) {
  const Level level = in_own_edition(found.level, catalog);
  for (const Flaw& flaw : level.game->inspector().inspect(level.board)) {
    if (flaw.harm != Harm::warning) throw InputError(fmt::format("{}: {}", level.source, flaw.message));
  }
  Budget limits = budget.budget();
  if (time) limits.seconds = std::chrono::duration<double>(*time).count();
  RatedLevel result{
      level_id(*level.game, level.board), level,
      found.rating ? *found.rating : rater_.rate(level, own_budget.value_or(limits).started(), model())};
  if (can_be_packed(result)) return result;
  const bool is_unsolvable = result.rating.answer.status == Status::unsolvable;
  throw InputError(fmt::format("{}: {}", level.source,
                               is_unsolvable ? "the level is unsolvable, so it cannot go in a pack"
                                             : "no solution was found; raise --max-states or --max-memory"));
}

void PackJob::edit(db::Store& store, Arrangement& pack) {
  std::set<std::size_t> indexes;
  for (const std::size_t place : swaps) indexes.insert(place - 1);
  if (!pack.recipe.worlds.empty() || !pack.recipe.days.empty()) {
    std::set<std::size_t> leaving = db::rejected_places(store, pack);
    leaving.insert(indexes.begin(), indexes.end());
    db::supply_swaps(store, pack, leaving, supplier());
  }
  unswapped_.clear();
  replaced_.clear();
  for (const std::size_t index : db::swap_levels(store, pack, indexes, seed)) unswapped_.insert(index + 1);
  for (std::size_t i = 0; i < puts.size(); ++i) {
    if (i == put_levels_.size())
      put_levels_.push_back(rated(LevelLookup{catalog, database}.one(puts[i].second)));
    db::require_unrejected(store, put_levels_[i].id);
    edit_pack(pack, edits::Put{puts[i].first - 1, put_levels_[i]});
  }
  for (const auto& [start, end] : moves) edit_pack(pack, edits::Move{start - 1, end - 1});
  for (const std::size_t place : std::set<std::size_t, std::greater<>>(removals.begin(), removals.end()))
    edit_pack(pack, edits::Remove{place - 1});
  if (!removals.empty() && pack.places.empty()) throw InputError("a pack must keep one level at least");
  if (count) db::extend_pack(store, pack, *count, seed);

  indexes.clear();
  for (const std::size_t index : db::rejected_places(store, pack)) {
    if (pack.places[index].pin.empty()) indexes.insert(index);
    (indexes.contains(index) ? replaced_ : unswapped_).insert(index + 1);
  }
  for (const std::size_t index : db::swap_levels(store, pack, indexes, seed))
    unswapped_.insert(replaced_.extract(index + 1));
}

db::SavedPack PackJob::under_name(const db::Store& store, const std::string& wanted, Arrangement pack) const {
  const std::optional<db::SavedPack> former = store.find_pack(wanted);
  if (former && !replaces && !former->pack.has_places_of(pack)) db::refuse_taken_name(wanted);
  pack.identity =
      former ? former->pack.identity : store.free_identity(pack.title.empty() ? wanted : pack.title);
  for (PackPlace& place : pack.places) place.pin.clear();
  return {.name = wanted, .pack = std::move(pack), .revision = former ? former->revision : 0};
}

void PackJob::stage(const db::Store* store, Arrangement pack, const std::string& saved_name) {
  std::erase_if(pack.places, [&](const PackPlace& place) {
    return (days && !days->contains(place.date)) ||
           (store != nullptr && store->marks_of(place.rated.id).decision == db::Decision::rejected);
  });
  staged_ = shipped_pack(pack, saved_name);
  if (const auto played = staged_.games();
      pack.title.empty() && played.size() == 1 && !played.front()->about().source.empty()) {
    staged_.title = played.front()->about().title;
  } else if (staged_.title.empty()) {
    staged_.title =
        played.size() == 1 ? fmt::format("{} puzzles", played.front()->about().title) : "Mixed puzzles";
  }
  outputs.stage(staged_);
}

void PackJob::publish(const std::optional<std::string>& saved_as, bool advises) {
  constexpr int plot_labels = 16;
  if (!replaced_.empty())
    note(fmt::format("Swapped the rejected level at place {}.", fmt::join(replaced_, ", ")));
  if (!unswapped_.empty())
    note(fmt::format("No other level fits at place {}; generate more.", fmt::join(unswapped_, ", ")));
  is_whole &= unswapped_.empty();
  if (staged_.levels.empty()) return;
  const std::vector<std::string> paths = outputs.commit();
  note(pack_plot(staged_, std::max(20, terminal_columns(Stream::err) - plot_labels)));
  if (!paths.empty())
    note(fmt::format("Wrote {} to {}.", count_text(staged_.levels.size(), "level"), fmt::join(paths, ", ")));
  if (saved_as) note(fmt::format("Saved the pack as '{}'.", terminal_safe(*saved_as)));
  if (!advises) return;
  for (const std::string& line : pack_advice(staged_, choice.filter.difficulty)) note(line);
}

void PackJob::report_shortfall(std::size_t found, std::size_t wanted) {
  if (found >= wanted) return;
  note(fmt::format("Shortfall: {} of the {} asked for match{}. Generate more, or loosen the filters.", found,
                   count_text(wanted, "level"), found == 0 ? ", so nothing was written" : ""));
  is_whole = false;
}

void PackJob::report_empty_days(const Arrangement& pack) {
  if (!days) return;
  std::map<std::size_t, std::size_t> lacking;
  for (auto day = days->first; day <= days->last; day += std::chrono::days(1)) {
    if (!std::ranges::binary_search(staged_.dates, day_text(day))) ++lacking[weekday_of(day)];
  }
  for (const auto& [weekday, levels] : lacking) {
    const Range<double> range = difficulty_span(pack.choice_on(weekday).filter);
    note(fmt::format("{}s lack {} of difficulty {:g}..{:g}.", weekday_names[weekday],
                     count_text(levels, "level"), range.low.value_or(0), range.high.value_or(100)));
  }
  report_shortfall(staged_.levels.size(), days->count());
}

}  // namespace levelsmith::cli
