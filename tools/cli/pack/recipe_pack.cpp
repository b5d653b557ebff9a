#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "cli/pack/pack_job.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/input_guard.hpp"
#include "engine/core/text.hpp"
#include "engine/core/whole_file.hpp"
#include "output/packs/advice.hpp"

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

void build_recipe(const std::vector<db::World>& worlds, PackJob& job, const Usage& usage) {
  const std::filesystem::path recipe = *job.recipe;
  const std::string lock_file = std::filesystem::path(recipe).replace_extension(".lock");
  declare_input(lock_file);
  const std::string old_lock = std::filesystem::exists(lock_file) ? read_whole_file(lock_file, 64) : "";
  const db::Lock lock = db::parse_lock(old_lock, lock_file);
  const std::string name = job.name.value_or(recipe.stem());
  db::Store store(job.database, db::Access::create);
  const db::PackRecord saved = store.has_pack(name) ? store.pack_record(name) : db::PackRecord{};
  if (!saved.entries.empty() && saved.lock.empty() && !job.replaces) refuse_taken_name(name);

  db::RecipeBuild build(store, lock, saved, [&](const Level& level) { return job.rated({level}); });
  job.find_puts();
  const auto find_pin = [&](const std::string& pin) {
    const std::filesystem::path beside = recipe.parent_path() / pin;
    if (!std::filesystem::exists(beside)) return store.get(pin).level;
    declare_input(beside);
    Level level = LevelLookup{job.database}.one(beside).level;
    level.source = pin;
    return level;
  };
  const db::Supplier supplier{{.time = job.time, .model = job.model()}, report_generated};
  db::PackRecord record = build.fill(worlds, find_pin, supplier, job.edits.swaps);
  record.title = job.title.value_or(recipe.stem());
  record.options = "--recipe " + recipe.filename().string();
  Pack pack;
  store.in_transaction([&] {
    job.apply_edits(store, record, usage);
    record = without_rejected(store, record);
    if (record.entries.empty()) return;
    pack = build.finish(record);
    job.prepare_outputs(pack, usage);
    if (record.lock != old_lock) job.outputs.stage_file(lock_file, record.lock, Writing::update);
    store.save_pack(name, record);
  });
  if (!pack.levels.empty()) job.publish(pack, name, pack_advice(pack, {}));
  std::size_t wanted = 0;
  for (const db::World& world : worlds) wanted += world.choice.spec.count;
  job.report_shortfall(pack.levels.size(), wanted - std::min(wanted, job.edits.removals.size()));
}

}  // namespace levelsmith::cli
