// What the page starts from, and the drawings of its board.
#include "db/store.hpp"
#include "engine/core/error.hpp"
#include "engine/game/inspector.hpp"
#include "output/pack_files/pack_files.hpp"
#include "output/packs/web_page.hpp"
#include "web/server/level_json.hpp"
#include "web/server/palette.hpp"
#include "web/server/routes.hpp"

namespace levelsmith::web {

Json route::games(const Call& call) {
  const Workbench& workbench = call.workbench;
  try {
    // Opening it adds its games to the catalog.
    if (std::filesystem::exists(workbench.database))
      db::Store(workbench.database, db::Access::read, workbench.catalog);
  } catch (const StorageError&) {  // NOLINT(bugprone-empty-catch): Browse reports it, and Draw does without.
  }
  Json games = Json::array();
  for (const Game* game : workbench.catalog.games()) {
    if (game == workbench.catalog.find(game->name())) games.push_back(describe_game(*game));
  }
  return games;
}

Json route::session(const Call& call) {
  const Workbench& workbench = call.workbench;
  const Level* start = workbench.start ? &*workbench.start : nullptr;
  const std::string subject = workbench.subject();
  return {{"games", games(call)},
          {"game", workbench.game != nullptr ? workbench.game->name() : ""},
          {"file", workbench.file},
          {"database", workbench.database},
          {"subject", start != nullptr ? subject + ":" + level_id(*start->game, start->board) : subject},
          {"start", start != nullptr ? level_json(*start) : Json()},
          {"startPlace", workbench.start_place},
          {"filters", describe_filters(workbench.catalog)},
          {"formats", pack_formats(workbench.catalog)}};
}

Json route::picture(const Call& call) {
  const Level level = level_from(call.request, call.workbench.catalog);
  return drawn_picture_json(*level.game, level.board);
}

Json route::playable(const Call& call) {
  const Level level = level_from(call.request, call.workbench.catalog);
  for (const Flaw& flaw : level.game->inspector().inspect(level.board)) {
    if (flaw.harm == Harm::fatal) throw InputError(flaw.message);
  }
  SceneWriter scenes;
  Json scene = playable_scene(*level.game, level.board, scenes, player_files());
  if (const std::string told = level.game->module_data(); !told.empty())
    scene["moduleData"] = Json::parse(told);
  return {{"scene", std::move(scene)},
          {"drawings", scenes.take_drawings()},
          {"module", module_of(*level.game, player_files()).value_or("").string()}};
}

}  // namespace levelsmith::web
