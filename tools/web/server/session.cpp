// What the page starts from, and the drawings of its board.
#include "engine/core/error.hpp"
#include "engine/game/inspector.hpp"
#include "output/pack_files/pack_files.hpp"
#include "output/packs/web_page.hpp"
#include "web/server/level_json.hpp"
#include "web/server/palette.hpp"
#include "web/server/routes.hpp"

namespace levelsmith::web {

Json route::session(const Call& call) {
  const Workbench& workbench = call.workbench;
  Json games = Json::array();
  for (const Game* game : workbench.catalog.games()) games.push_back(describe_game(*game));
  const Level* start = workbench.start ? &*workbench.start : nullptr;
  const std::string subject = workbench.subject();
  return {{"games", std::move(games)},
          {"game", workbench.game != nullptr ? workbench.game->name() : ""},
          {"file", workbench.file},
          {"database", workbench.database},
          {"subject", start != nullptr ? subject + ":" + level_id(*start->game, start->board) : subject},
          {"start", start != nullptr ? level_json(*start) : Json()},
          {"filters", describe_filters(workbench.catalog)},
          {"formats", pack_formats(workbench.catalog)}};
}

Json route::picture(const Call& call) {
  const Level level = level_from(call.request, call.workbench.catalog);
  return picture_json(*level.game, level.board);
}

Json route::playable(const Call& call) {
  const Level level = level_from(call.request, call.workbench.catalog);
  for (const Flaw& flaw : level.game->inspector().inspect(level.board)) {
    if (flaw.harm == Harm::fatal) throw InputError(flaw.message);
  }
  SceneWriter scenes;
  Json scene = playable_scene(*level.game, level.board, scenes, player_files());
  return {{"scene", std::move(scene)}, {"drawings", scenes.take_drawings()}};
}

}  // namespace levelsmith::web
