#include <fmt/core.h>

#include <filesystem>

#include "cli/pack/pack_job.hpp"
#include "cli/terminal/terminal.hpp"
#include "db/curation/picking.hpp"
#include "db/curation/recipe_build.hpp"
#include "db/curation/worlds.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::cli {

void build_recipe(const std::vector<RecipeWorld>& worlds, PackJob& job) {
  const std::filesystem::path file = *job.recipe;
  db::Store store(job.database, db::Access::create, job.catalog);
  const db::Supplier supplier = job.supplier();
  db::RecipeBuild build(store, {.recipe_file = file,
                                .recipe = {job.title.value_or(file.stem()), worlds},
                                .name = job.name,
                                .replaces = job.replaces,
                                .rate = [&](const Level& level) { return job.rated({level}); },
                                .read_level =
                                    [&](const std::filesystem::path& pin, const Game* game) {
                                      return LevelLookup{job.catalog, job.database, game}.one(pin).level;
                                    },
                                .supplier = supplier});
  db::SavedPack saved;
  for (bool is_saved = false; !is_saved;) {
    saved = build.build();
    Arrangement& pack = saved.pack;
    pack.theme = job.theme;
    std::set<std::size_t> leaving = rejected_places(store, pack);
    for (const std::size_t place : job.swaps) leaving.insert(place - 1);
    supply_swaps(store, pack, leaving, supplier);
    job.edit(store, pack);
    // The lock file knows nothing of marks, so it must not hold a rejected level.
    for (const std::size_t index : rejected_places(store, pack)) pack.places[index].rated = {};
    db::note_lacking_levels(pack);
    build.rate_anew(pack);
    job.stage(nullptr, pack, file.stem());
    is_saved = pack.places.empty() || build.commit(saved);
  }
  for (const std::string& line : build.rule_changes()) note(terminal_safe(line));
  if (build.took_changes()) note(fmt::format("Took the changes in {}.", terminal_safe(build.lock_file())));
  if (build.lock_was_behind()) {
    note(fmt::format(
        "{} lacked the last build's changes, which were kept. To drop them, restore it and give --replace.",
        terminal_safe(build.lock_file())));
  }
  job.publish(saved.name, true);
  std::size_t wanted = saved.pack.places.size();
  for (const RecipeWorld& world : saved.pack.recipe.worlds) wanted += world.lacking;
  job.report_shortfall(saved.pack.places.size(), std::max<std::size_t>(wanted, 1));
}

}  // namespace levelsmith::cli
