#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/pack/pack_job.hpp"
#include "cli/terminal/terminal.hpp"
#include "db/curation/daily.hpp"
#include "db/curation/picking.hpp"
#include "db/curation/recipe_build.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "options/record.hpp"

namespace levelsmith::cli {
namespace {

/// Returns whether the saved pack is whole.
bool report_deleted_levels(const db::Store& store, const std::string& name) {
  const std::vector<std::string> ids = store.deleted_from_pack(name);
  if (ids.empty()) return true;
  note(terminal_safe(fmt::format("The pack '{}' is {} short. Deleted from the database: {}.", name,
                                 count_text(ids.size(), "level"), fmt::join(ids, ", "))));
  return false;
}

}  // namespace

void list_packs(const db::Store& store) {
  const std::vector<db::PackSummary> packs = store.packs();
  if (packs.empty()) return note("There are no saved packs; `pack --name NAME` saves one.");
  int width = 4;
  for (const db::PackSummary& pack : packs) width = std::max(width, display_width(terminal_safe(pack.name)));
  print_line(fmt::format("{}  levels  {:19}  chosen with", padded("name", width), "saved (UTC)"));
  for (const auto& [name, levels, identity, choice, recipe_file, created_at] : packs) {
    const std::string typed =
        recipe_file.empty() ? record_text(Json::parse(choice)) : "--recipe " + recipe_file;
    print_line(trimmed_right(fmt::format("{}  {:>6}  {}  {}", padded(terminal_safe(name), width), levels,
                                         terminal_safe(created_at), terminal_safe(typed))));
    report_deleted_levels(store, name);
  }
}

void edit_saved(PackJob& job) {
  bool changes = job.is_editing || job.name;
  db::Store store(job.database, changes ? db::Access::write : db::Access::read, job.catalog);
  db::SavedPack saved = store.pack(*job.from);
  declare_recipe_files(store, saved);
  if (!changes && !rejected_places(store, saved.pack).empty()) {
    changes = true;
    store = db::Store(job.database, db::Access::write, job.catalog);
  }
  job.is_whole = report_deleted_levels(store, *job.from);
  for (;; saved = store.pack(*job.from)) {
    if (changes) job.edit(store, saved.pack);
    if (job.title) edit_pack(saved.pack, edits::SetTitle{*job.title});
    if (job.author) saved.pack.theme.author = *job.author;
    if (job.name && job.name != job.from) saved = job.under_name(store, *job.name, saved.pack);
    job.stage(&store, saved.pack, saved.name);
    if (!changes || store.save_pack(saved)) break;
  }
  job.publish(changes ? std::optional(saved.name) : std::nullopt);
  if (job.count) job.report_shortfall(saved.pack.places.size(), *job.count);
  if (!job.staged().levels.empty()) return;
  note("The pack has no level left, so nothing was written.");
  job.is_whole = false;
}

void extend_daily(PackJob& job) {
  db::Store store(job.database, db::Access::write, job.catalog);
  // It is always saved, so that the days stay as they are when the database grows.
  std::string usual_name = job.typed_choice.empty() ? "daily" : "daily " + job.typed_choice;
  std::ranges::replace(usual_name, ',', '+');
  const std::string name = job.name.value_or(job.from.value_or(usual_name));
  db::SavedPack saved;
  for (bool is_saved = false; !is_saved;) {
    saved = {};
    if (job.from || (store.has_pack(name) && !job.replaces)) saved = store.pack(job.from.value_or(name));
    if (saved.name != name) saved = job.under_name(store, name, saved.pack);
    Arrangement& pack = saved.pack;
    if (!job.typed_choice.empty() && !job.from) {
      if (!pack.recipe.days.empty())
        throw InputError("the saved pack of that name takes its filters from a recipe");
      const bool has_other_filters = !have_same_filters(std::exchange(pack.choice, job.choice), job.choice);
      if (has_other_filters && pack.is_daily()) share_out_weekdays(store, pack);
    }
    if (job.title || (!job.name && !job.from && pack.title.empty()))
      edit_pack(pack, edits::SetTitle{job.title.value_or("Daily puzzles")});
    if (job.author) pack.theme.author = *job.author;
    if (pack.recipe.days.empty()) {
      add_days(store, pack, *job.days);
    } else {
      supply_days(store, pack, *job.days, job.supplier());
    }
    job.edit(store, pack);
    job.stage(&store, pack, name);
    is_saved = pack.places.empty() || store.save_pack(saved);
  }
  job.publish(name);
  job.report_empty_days(saved.pack);
}

}  // namespace levelsmith::cli
