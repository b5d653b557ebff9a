#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "cli/pack/pack_job.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "output/packs/advice.hpp"
#include "output/packs/exports.hpp"

namespace levelsmith::cli {
namespace {

void save_new(const PackJob& job, db::Store& store, const Pack& pack, const std::string& options) {
  db::PackRecord record{.options = options, .title = job.title.value_or("")};
  for (const RatedLevel& level : pack.levels) record.entries.push_back({.id = level.id});
  job.require_free_name(store, job.name.value_or(""), record);
  store.save_pack(job.name.value_or(""), record);
}

}  // namespace

void choose_anew(PackJob& job, const Usage& usage) {
  const db::Choice choice = job.choosing.choice(usage);
  db::Store store(job.database, job.name ? db::Access::write : db::Access::read);
  std::map<std::string, std::string> objections;
  const bool for_contest = job.outputs.has("contest");
  const Candidates candidates = find_candidates(store, choice, [&](const RatedLevel& rated) {
    const auto objection = for_contest ? contest_objection(rated.level) : std::nullopt;
    if (objection) objections[rated.id] = *objection;
    return !objection;
  });
  if (!objections.empty()) {
    note(fmt::format("Left out {} that a contest cannot set (one of them: {}).",
                     count_text(objections.size(), "level"), objections.begin()->second));
  }
  Pack pack{.levels = choose_levels(candidates, choice.spec)};
  if (!pack.levels.empty()) {
    job.prepare_outputs(pack, usage);
    if (job.name) save_new(job, store, pack, job.choosing.saved(usage));
    job.publish(pack, job.name, pack_advice(pack, choice.filter.difficulty));
  }
  for (const auto& [band, quota] : choice.spec.quotas) {
    const auto found = static_cast<std::size_t>(std::ranges::count(pack.levels, band, band_of_level));
    if (found < quota) note(fmt::format("Found {} of {} {} levels.", found, quota, name_of(band)));
  }
  job.report_shortfall(pack.levels.size(), choice.spec.count);
}

void pack_given(PackJob& job, const Usage& usage) {
  std::optional<db::Store> store;
  Pack pack;
  for (const FoundLevel& found :
       LevelLookup{job.database, job.choosing.choice(usage).filter.game}.all(job.given_levels))
    pack.levels.push_back(job.rated(found));
  if (job.name || std::filesystem::exists(job.database))
    store.emplace(job.database, job.name ? db::Access::create : db::Access::read);
  std::erase_if(pack.levels, [&](const RatedLevel& level) {
    if (!store || store->marks_of(level.id).decision != db::Decision::rejected) return false;
    note(fmt::format("{}: left out, as level {} is rejected.", terminal_safe(level.level.source), level.id));
    job.is_whole = false;
    return true;
  });
  if (pack.levels.empty()) return;
  job.prepare_outputs(pack, usage);
  if (job.name) {
    store->in_transaction([&] {
      store->insert(pack.levels, db::Twins::allow);
      save_new(job, *store, pack, {});
    });
  }
  job.publish(pack, job.name, {});
}

}  // namespace levelsmith::cli
