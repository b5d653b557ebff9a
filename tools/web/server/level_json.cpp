#include "web/server/level_json.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/game/inspector.hpp"
#include "formats/records/record.hpp"
#include "formats/save/edited_file.hpp"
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
  Piece piece{.id = json.at("id"), .type = -1};
  for (const PieceKind kind : {PieceKind::actor, PieceKind::object, PieceKind::item}) {
    const std::vector<PieceType>& types = game.about().types_of(kind);
    const auto type = std::ranges::find(types, json.at("kind").get<std::string>(), &PieceType::description);
    if (type != types.end()) piece = {kind, piece.id, {}, static_cast<int>(type - types.begin())};
  }
  for (const int cell : json.at("cells")) {
    if (cell < 0 || cell >= size.area()) throw InputError("a piece is off the board");
    piece.cells.push_back(size.cell(cell));
  }
  if (piece.type < 0 || piece.cells.empty() || piece.id < 0 || piece.id > most_id)
    throw InputError("the game has no such piece");
  if (piece.kind != PieceKind::actor) std::ranges::sort(piece.cells);
  return piece;
}

Board board_from(const Json& json, const Game& game) {
  Board board{{json.at("rows"), json.at("cols")}, json.at("tiles")};
  require_drawable(board.size);
  const Declaration& about = game.about();
  const auto is_tile = [&](char tile) { return about.find_tile(tile) != nullptr; };
  if (std::ssize(board.tiles) != board.size.area() || !std::ranges::all_of(board.tiles, is_tile))
    throw InputError("the tiles do not make a board of the game");
  if (json.at("pieces").size() > board.tiles.size() * (has_layers(about) ? about.items.size() : 1))
    throw InputError("there are more pieces than the cells can hold");
  for (const Json& piece : json.at("pieces")) board.pieces.push_back(piece_from(piece, game, board.size));
  board.sort_pieces();
  return board;
}

std::optional<Moves> moves_from(const Json& json, const Game& game) {
  Moves moves;
  for (const Json& move : json) {
    const int control = move.at("direction");
    if (control < 0 || control >= std::ssize(game.about().controls))
      throw InputError("the game has no such move");
    moves.emplace_back(move.at("actor"), control);
  }
  return moves.empty() ? std::nullopt : std::optional(std::move(moves));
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
          {"solution", moves_json(level.given_solution.value_or(Moves{}))},
          {"text", level.text}};
}

Level drafted_level_from(const Json& json, const Catalog& catalog) {
  Level level;
  level.game = catalog.find(json.at("board").at("game").get<std::string>());
  if (level.game == nullptr) throw InputError("there is no such game");
  level.board = board_from(json.at("board"), *level.game);
  Fields details(json);
  if (details["par"] == 0) details.erase("par");
  read_details(details, level);
  level.given_solution = moves_from(json.value("solution", Json()), *level.game);
  level.source = "workbench";
  return level;
}

Level level_from(const Json& json, const Catalog& catalog) {
  Level level = drafted_level_from(json, catalog);
  if (level.given_solution && !can_spell(*level.given_solution, *level.game, level.board))
    level.given_solution.reset();
  return level;
}

Level playable_level_from(const Json& json, const Catalog& catalog) {
  Level level = level_from(json, catalog);
  for (const Flaw& flaw : level.game->inspector().inspect(level.board)) {
    if (flaw.harm != Harm::warning) throw InputError(flaw.message);
  }
  return level;
}

Json moves_json(const Moves& moves) {
  Json list = Json::array();
  for (const Move move : moves) list.push_back({{"actor", move.actor}, {"direction", move.control}});
  return list;
}

Json picture_json(const Game& game, const Board& board) {
  SceneWriter scenes;
  Json scene = scenes.still(game, board);
  return {{"scene", std::move(scene)}, {"drawings", scenes.take_drawings()}};
}

Json drawn_picture_json(const Game& game, const Board& board) {
  if (!has_layers(game.about())) return picture_json(game, board);
  SceneWriter scenes;
  Json scene = scenes.as_drawn(game, board);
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
