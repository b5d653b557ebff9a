#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "cli/pack/pack_job.hpp"
#include "cli/terminal/terminal.hpp"
#include "db/curation/picking.hpp"
#include "db/curation/recipe_build.hpp"
#include "db/curation/worlds.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::cli {

namespace {

/// That of the one game that it plays, if that came from a file; or else the recipe's own name.
std::string usual_title(const PackRecipe& recipe, const std::filesystem::path& file) {
  const std::vector<const Game*> games = Arrangement{.recipe = recipe}.chosen_games();
  const bool is_one_file = !games.empty() && !games.front()->about().source.empty() &&
                           std::ranges::count(games, games.front()) == std::ssize(games);
  return is_one_file ? games.front()->about().title : file.stem().string();
}

}  // namespace

void build_recipe(PackRecipe recipe, PackJob& job) {
  const std::filesystem::path file = *job.recipe;
  recipe.title = job.title.value_or(usual_title(recipe, file));
  db::Store store(job.database, db::Access::create, job.catalog);
  db::RecipeBuild build(
      store, {.recipe_file = file,
              .recipe = recipe,
              .days = job.days,
              .name = job.name,
              .replaces = job.replaces,
              .rate = [&](const Level& level,
                          const std::optional<Budget>& budget) { return job.rated({level}, budget); },
              .read_level =
                  [&](const std::filesystem::path& pin, const Game* game) {
                    return LevelLookup{job.catalog, job.database, game}.one(pin).level;
                  },
              .supplier = job.supplier()});
  db::SavedPack saved;
  for (bool is_saved = false; !is_saved;) {
    saved = build.build();
    Arrangement& pack = saved.pack;
    if (pack.places.empty() && !recipe.days.empty() && !job.days)
      throw InputError(fmt::format("{} has no days yet; give --daily FROM..TO", file.string()));
    pack.theme = job.theme;
    if (job.author) pack.theme.author = *job.author;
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
  if (build.stray_day_count() > 0) {
    note(
        fmt::format("Kept the levels of {} that the recipe no longer asks for; --replace chooses those anew.",
                    count_text(build.stray_day_count(), "day")));
  }
  job.publish(saved.name, recipe.days.empty());
  if (job.days) return job.report_empty_days(saved.pack);
  std::size_t wanted = saved.pack.places.size();
  for (const RecipeWorld& world : saved.pack.recipe.worlds) wanted += world.lacking;
  job.report_shortfall(saved.pack.places.size(), std::max<std::size_t>(wanted, 1));
}

}  // namespace levelsmith::cli
