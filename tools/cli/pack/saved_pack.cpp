#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/pack/pack_job.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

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
  for (const auto& [name, levels, options, created_at] : packs) {
    print_line(trimmed_right(fmt::format("{}  {:>6}  {}  {}", padded(terminal_safe(name), width), levels,
                                         terminal_safe(created_at), terminal_safe(options))));
    report_deleted_levels(store, name);
  }
}

void edit_saved(PackJob& job, const Usage& usage) {
  db::Store store(job.database, db::Access::read);
  const bool changes =
      job.is_editing || job.name || !rejected_places(store, store.pack_record(*job.from)).empty();
  if (changes) store = db::Store(job.database, db::Access::write);
  job.is_whole = report_deleted_levels(store, *job.from);
  if (usage.given("--count")) job.edits.count = job.choosing.choice(usage).spec.count;
  job.find_puts();
  Pack pack;
  const auto edit = [&] {
    db::PackRecord record = store.pack_record(*job.from);
    if (changes) job.apply_edits(store, record, usage);
    if (job.edits.count) job.report_shortfall(record.entries.size(), *job.edits.count);
    if (job.title) record.title = *job.title;
    if (job.name) job.require_free_name(store, *job.name, record);
    if (changes) store.save_pack(job.name.value_or(*job.from), record);
    pack = stored_pack(store, without_rejected(store, record));
    if (!pack.levels.empty()) job.prepare_outputs(pack, usage);
  };
  changes ? store.in_transaction(edit) : store.in_snapshot(edit);
  if (!pack.levels.empty()) return job.publish(pack, changes ? job.name.value_or(*job.from) : job.name, {});
  note("The pack has no level left, so nothing was written.");
  job.is_whole = false;
}

void extend_daily(PackJob& job, const Usage& usage) {
  db::Store store(job.database, db::Access::write);
  const std::string options = job.choosing.saved(usage);
  // It is always saved, so that the days stay as they are when the database grows.
  std::string usual_name = options.empty() ? "daily" : "daily " + options;
  std::ranges::replace(usual_name, ',', '+');
  const std::string name = job.name.value_or(job.from.value_or(usual_name));
  if (!job.name && !job.from && !job.title) job.title = "Daily puzzles";
  Pack pack;
  store.in_transaction([&] {
    db::PackRecord record;
    if (job.from || (store.has_pack(name) && !job.replaces))
      record = store.pack_record(job.from.value_or(name));
    if (job.from && job.name && job.name != job.from) job.require_free_name(store, name, record);
    if (!options.empty()) record.options = options;
    if (job.title) record.title = *job.title;
    const db::Choice choice = saved_choice(record.options);
    if (!choice.spec.quotas.empty()) throw InputError("--daily takes no quotas in --band");
    add_days(store, record, *job.days, choice);
    job.apply_edits(store, record, usage);
    if (!record.entries.empty()) store.save_pack(name, record);
    std::erase_if(record.entries, [&](const db::PackRecord::Entry& entry) {
      return entry.date < db::day_text(job.days->first) || entry.date > db::day_text(job.days->last);
    });
    pack = stored_pack(store, without_rejected(store, record));
    if (!pack.levels.empty()) job.prepare_outputs(pack, usage);
  });
  if (!pack.levels.empty()) job.publish(pack, name, {});
  job.report_shortfall(pack.levels.size(), job.days->count());
}

}  // namespace levelsmith::cli
