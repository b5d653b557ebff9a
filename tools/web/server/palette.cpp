#include "web/server/palette.hpp"

#include <algorithm>
#include <array>

#include "engine/game/artist.hpp"
#include "engine/game/legend.hpp"
#include "output/packs/web_scene.hpp"
#include "web/server/level_json.hpp"

namespace levelsmith::web {
namespace {

Board blank_board(const Declaration& about, Size size) {
  Board board{size, std::string(size.area(), about.empty_tile())};
  for (int index = 0; index < size.area(); ++index) {
    const Cell cell = size.cell(index);
    if (std::ranges::any_of(about.walled_sides,
                            [&](Direction side) { return !size.contains(neighbour(cell, side)); }))
      put_tile(about, board, cell, about.wall_tile());
  }
  return board;
}

/// A tool's picture is the middle cell of this board, which has a player so that it is drawn as in play.
constexpr Cell icon_cell{2, 2};

Board icon_board(const Declaration& about, bool has_player = true) {
  Board board = blank_board(about, {5, 7});
  if (const std::string players = about.tiles_of(Role::player); has_player && !players.empty())
    put_tile(about, board, {1, 5}, players.front());
  return board;
}

Json tool_json(const Game& game, std::string_view noun, const Board& icon) {
  Json picture = drawn_picture_json(game, icon);
  picture["scene"]["bounds"] = {
      {"x", icon_cell.col - 0.15}, {"y", icon_cell.row - 0.15}, {"width", 1.3}, {"height", 1.3}};
  return {{"noun", noun}, {"icon", std::move(picture)}};
}

Json piece_tool(const Game& game, PieceKind kind, int type) {
  constexpr std::array shapes{"line", "area", "dot"};
  Board icon = icon_board(game.about());
  Piece& piece = icon.pieces.emplace_back(Piece{kind, 0, {icon_cell}, type});
  if (kind == PieceKind::actor) piece.cells.push_back(neighbour(icon_cell, Direction::left));
  Json tool = tool_json(game, game.about().type_of(piece).description(), icon);
  tool["shape"] = shapes[static_cast<int>(kind)];
  return tool;
}

Json tile_tool(const Game& game, const Tile& tile) {
  Board icon = icon_board(game.about(), tile.role != Role::player);
  icon.at(icon_cell) = tile.character;
  Json tool = tool_json(game, game.about().describe(tile), icon);
  tool["tile"] = std::string{tile.character};
  tool["unique"] = tile.is_unique;
  tool["underlay"] = tile.role == Role::goal || tile.role == Role::other;
  return tool;
}

/// The ground, which clears a cell, and every item: first those that the legend has, which levels are made
/// of.
Json layered_tools_json(const Game& game) {
  const Declaration& about = game.about();
  const auto tool_of = [&](std::string_view noun, std::vector<Piece> pieces) {
    Json icon = drawn_picture_json(game, {{1, 1}, {about.empty_tile()}, std::move(pieces)});
    icon["scene"]["bounds"] = {{"x", 0}, {"y", 0}, {"width", 1}, {"height", 1}};
    return Json{{"noun", noun}, {"icon", std::move(icon)}};
  };
  std::vector<int> types;
  for (const Tile& tile : about.tiles) types.insert(types.end(), tile.items.begin(), tile.items.end());
  for (int type = 0; type < std::ssize(about.items); ++type) types.push_back(type);

  const std::string& ground = about.find_tile(about.empty_tile())->noun;
  Json tools = Json::array({tool_of(ground, {})});
  tools[0]["tile"] = std::string{about.empty_tile()};
  std::vector<bool> has_tool(about.items.size());
  for (const int type : types) {
    const PieceType& item = about.items[type];
    if (has_tool[type]) continue;
    has_tool[type] = true;
    Json& tool = tools.emplace_back(tool_of(item.noun, {item_at({}, type)}));
    tool["shape"] = "dot";
    tool["layer"] = item.layer.value_or(0);
    tool["isWall"] = std::ranges::any_of(about.tiles, [&](const Tile& tile) {
      return tile.role == Role::wall && !tile.items.empty() &&
             std::ranges::max(tile.items, {}, [&](int it) { return about.items[it].layer; }) == type;
    });
    // The ground stands for a piece of its name, which is kept only to be told its layer.
    tool["isListed"] = item.noun != ground;
  }
  return tools;
}

/// The plainest ground comes first, then what takes several cells, and then the rest in the legend's order.
Json tools_json(const Game& game) {
  const Declaration& about = game.about();
  Json tools = Json::array();
  const auto is_plain = [](const Tile& tile) {
    return tile.items.empty() && (tile.role == Role::empty || tile.role == Role::wall);
  };
  for (const Tile& tile : about.tiles) {
    if (is_plain(tile)) tools.push_back(tile_tool(game, tile));
  }
  for (const PieceKind kind : {PieceKind::actor, PieceKind::object}) {
    for (int type = 0; type < std::ssize(about.types_of(kind)); ++type) {
      if (about.types_of(kind)[type].is_used) tools.push_back(piece_tool(game, kind, type));
    }
  }
  for (const Tile& tile : about.tiles) {
    // What a tile shows together is drawn one thing at a time.
    if (is_plain(tile) || tile.items.size() > 1 || tile.ground != 0) continue;
    const bool is_piece = !tile.items.empty() && !about.keeps_items_in_tiles;
    tools.push_back(is_piece ? piece_tool(game, PieceKind::item, tile.items.front()) : tile_tool(game, tile));
  }
  return tools;
}

/// Each is a tile, and those of the item and the ground that it shows together.
Json stacks_json(const Declaration& about) {
  Json stacks = Json::array();
  for (const Tile& tile : about.tiles) {
    const Tile* top = tile.ground != 0 ? tile_showing(about, about.empty_tile(), tile.items) : nullptr;
    if (top != nullptr) stacks.push_back(std::string{tile.character, top->character, tile.ground});
  }
  return stacks;
}

}  // namespace

Json describe_game(const Game& game) {
  const Declaration& about = game.about();
  Json rules = Json::array();
  for (const auto& [example, text] : game.artist().rule_examples())
    rules.push_back({{"text", text}, {"picture", picture_json(game, example)}});
  return {{"name", about.name},
          {"title", about.title},
          {"maxSide", std::min(about.max_side, most_drawn_side)},
          {"blank", player_board(game, blank_board(about, about.usual_size))},
          {"empty", std::string{about.empty_tile()}},
          {"wall", std::string{about.wall_tile()}},
          {"tools", has_layers(about) ? layered_tools_json(game) : tools_json(game)},
          {"stacks", stacks_json(about)},
          {"rules", std::move(rules)}};
}

}  // namespace levelsmith::web
