#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "cli/pack/pack_job.hpp"
#include "cli/terminal/terminal.hpp"
#include "db/curation/world_curve.hpp"
#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "output/packs/exports.hpp"

namespace levelsmith::cli {
namespace {

/// `store` may be null unless the pack is to be saved.
void publish_new_pack(PackJob& job, db::Store* store, const std::vector<RatedLevel>& levels) {
  if (levels.empty()) return;
  Arrangement pack{.identity = job.title.value_or(""), .title = job.title.value_or("")};
  pack.theme.author = job.author.value_or("");
  if (job.given_levels.empty()) pack.choice = job.choice;
  for (const RatedLevel& level : levels) pack.places.push_back({level});
  if (job.name) {
    for (bool is_saved = false; !is_saved;) {
      db::SavedPack saved = job.under_name(*store, *job.name, pack);
      job.stage(nullptr, saved.pack, saved.name);
      is_saved = store->save_pack(saved);
    }
  } else {
    job.stage(nullptr, pack, {});
  }
  job.publish(job.name, job.given_levels.empty());
}

std::vector<RatedLevel> stored_curve(const PackJob& job, const db::Store& store) {
  std::map<std::string, std::string> objections;
  const bool for_contest = job.outputs.has("contest");
  const Candidates candidates = find_candidates(store, job.choice, [&](const RatedLevel& rated) {
    const auto objection = for_contest ? contest_objection(rated.level) : std::nullopt;
    if (objection) objections[rated.id] = *objection;
    return !objection;
  });
  if (!objections.empty()) {
    note(fmt::format("Left out {} that a contest cannot set (one of them: {}).",
                     count_text(objections.size(), "level"), objections.begin()->second));
  }
  return choose_levels(candidates, job.choice.spec);
}

}  // namespace

void choose_anew(PackJob& job) {
  Choice& choice = job.choice;
  // A designer's own game starts with no stored levels, so they are made as for a recipe.
  const bool generates = choice.filter.game != nullptr && !choice.filter.game->about().source.empty();
  const db::Access access = job.name ? db::Access::write : db::Access::read;
  db::Store store(job.database, generates ? db::Access::create : access, job.catalog);
  if (generates) {
    choice.admits_any_lesson = true;
    choice.spec.own_tags = choice.filter.tags;
  }
  const std::vector<RatedLevel> levels =
      generates ? supply_world(store, choice, {}, job.supplier()) : stored_curve(job, store);
  publish_new_pack(job, &store, levels);
  for (const auto& [band, quota] : choice.spec.quotas) {
    const auto found = static_cast<std::size_t>(std::ranges::count(levels, band, band_of_level));
    if (found < quota) note(fmt::format("Found {} of {} {} levels.", found, quota, name_of(band)));
  }
  job.report_shortfall(levels.size(), choice.spec.count);
}

void pack_given(PackJob& job) {
  std::optional<db::Store> store;
  std::vector<RatedLevel> levels;
  for (const FoundLevel& found :
       LevelLookup{job.catalog, job.database, job.choice.filter.game, job.given_places}.all(
           job.given_levels)) {
    if (found.level.game->inspector().is_only_shown(found.level.board)) {
      note(terminal_safe(found.title()) + " is left out, as it has no player or is won as it loads.");
    } else {
      levels.push_back(job.rated(found));
    }
  }
  if (job.name || std::filesystem::exists(job.database))
    store.emplace(job.database, job.name ? db::Access::create : db::Access::read, job.catalog);
  std::erase_if(levels, [&](const RatedLevel& level) {
    if (!store || store->marks_of(level.id).decision != db::Decision::rejected) return false;
    note(fmt::format("{}: left out, as level {} is rejected.", terminal_safe(level.level.source), level.id));
    job.is_whole = false;
    return true;
  });
  publish_new_pack(job, store ? &*store : nullptr, levels);
}

}  // namespace levelsmith::cli
