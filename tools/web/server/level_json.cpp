#include "web/server/level_json.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/game/inspector.hpp"
#include "games/registry.hpp"
#include "output/packs/web_scene.hpp"

namespace levelsmith::web {
namespace {

void require_drawable(Size size) {
  if (std::min(size.rows, size.cols) >= 1 && std::max(size.rows, size.cols) <= most_drawn_side) return;
  throw InputError(fmt::format("the board is {0}x{1}; the workbench takes up to {2}x{2}", size.rows,
                               size.cols, most_drawn_side));
}

Piece piece_from(const Json& json, const Game& game, Size size) {
  constexpr int most_id = 255;
  const auto& nouns = game.about().piece_nouns;
  const auto noun = std::ranges::find(nouns, json.at("kind").get<std::string>());
  Piece piece{static_cast<PieceKind>(noun - nouns.begin()), json.at("id")};
  for (const int cell : json.at("cells")) {
    if (cell < 0 || cell >= size.area()) throw InputError("a piece is off the board");
    piece.cells.push_back(size.cell(cell));
  }
  if (noun == nouns.end() || piece.cells.empty() || piece.id < 0 || piece.id > most_id)
    throw InputError("the game has no such piece");
  if (piece.kind != PieceKind::actor) std::ranges::sort(piece.cells);
  return piece;
}

Board board_from(const Json& json, const Game& game) {
  Board board{{json.at("rows"), json.at("cols")}, json.at("tiles")};
  require_drawable(board.size);
  const Declaration& about = game.about();
  const auto is_tile = [&](char tile) {
    return about.find_tile(tile) != nullptr ||
           std::ranges::count(about.rare_tiles, tile, &Tile::character) > 0;
  };
  if (std::ssize(board.tiles) != board.size.area() || !std::ranges::all_of(board.tiles, is_tile))
    throw InputError("the tiles do not make a board of the game");
  if (json.at("pieces").size() > board.tiles.size()) throw InputError("there are more pieces than cells");
  for (const Json& piece : json.at("pieces")) board.pieces.push_back(piece_from(piece, game, board.size));
  board.sort_pieces();
  return board;
}

/// Empty when one who moves is no longer on the board.
std::optional<Moves> solution_from(const Json& json, const Level& level) {
  const Inspector& inspector = level.game->inspector();
  if (json.empty() || has_fatal(inspector.inspect(level.board))) return std::nullopt;
  const std::vector<Element> actors = inspector.actors(level.board);
  Moves moves;
  for (const Json& move : json) {
    moves.push_back({move.at("actor"), all_directions.at(move.at("direction"))});
    if (std::ranges::count(actors, moves.back().actor, &Element::id) == 0) return std::nullopt;
  }
  return moves;
}

}  // namespace

Json level_json(const Level& level) {
  require_drawable(level.board.size);
  return {{"board", player_board(*level.game, level.board)},
          {"name", level.name},
          {"author", level.author},
          {"notes", level.notes},
          {"requires", level.required_tags},
          {"par", level.par.value_or(0)},
          {"solution", moves_json(level.given_solution.value_or(Moves{}))}};
}

Level level_from(const Json& json) {
  Level level;
  level.game = find_game(all_games(), json.at("board").at("game").get<std::string>());
  if (level.game == nullptr) throw InputError("there is no such game");
  level.board = board_from(json.at("board"), *level.game);
  level.name = json.value("name", "");
  level.author = json.value("author", "");
  level.notes = json.value("notes", "");
  level.required_tags = json.value("requires", level.required_tags);
  if (const int par = json.value("par", 0); par > 0) level.par = par;
  level.given_solution = solution_from(json.value("solution", Json()), level);
  level.source = "workbench";
  return level;
}

Level playable_level_from(const Json& json) {
  Level level = level_from(json);
  for (const Flaw& flaw : level.game->inspector().inspect(level.board)) {
    if (flaw.harm != Harm::warning) throw InputError(flaw.message);
  }
  return level;
}

Json moves_json(const Moves& moves) {
  Json list = Json::array();
  for (const Move move : moves)
    list.push_back({{"actor", move.actor}, {"direction", index_of(move.direction)}});
  return list;
}

Json picture_json(const Game& game, const Board& board) {
  SceneWriter scenes;
  Json scene = scenes.still(game, board);
  return {{"scene", std::move(scene)}, {"drawings", scenes.take_drawings()}};
}

Json card_json(const RatedLevel& rated) {
  Json card = rated_record(rated);
  const Board& board = rated.level.board;
  if (std::max(board.size.rows, board.size.cols) > most_drawn_side) return card;
  card["level"] = level_json(rated.level);
  card["picture"] = picture_json(*rated.level.game, board);
  return card;
}

}  // namespace levelsmith::web
