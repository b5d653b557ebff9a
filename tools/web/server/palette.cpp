#include "web/server/palette.hpp"

#include <algorithm>
#include <array>

#include "engine/game/artist.hpp"
#include "engine/game/designer.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"
#include "output/packs/web_scene.hpp"
#include "web/server/level_json.hpp"

namespace levelsmith::web {
namespace {

bool is_on_side(Size size, Cell cell, Direction side) {
  return !size.contains(neighbour(cell, side));
}

/// Empty, but for the sides that are all wall in the first example of the rules.
Board blank_board(const Game& game, Size size) {
  const Declaration& about = game.about();
  const char wall = about.tiles[1].character;
  Board board{size, std::string(size.area(), about.tiles[0].character)};
  const std::vector<RuleExample> examples = game.artist().rule_examples();
  if (examples.empty()) return board;
  const Board& example = examples.front().example;
  for (const Direction side : all_directions) {
    bool is_wall = true;
    for (int index = 0; index < example.size.area(); ++index)
      is_wall &= example.tiles[index] == wall || !is_on_side(example.size, example.size.cell(index), side);
    for (int index = 0; is_wall && index < size.area(); ++index) {
      if (is_on_side(size, size.cell(index), side)) board.tiles[index] = wall;
    }
  }
  return board;
}

/// A tool's picture is the middle cell of this board, which has a player so that it is drawn as in play.
constexpr Cell icon_cell{2, 2};

Board icon_board(const Game& game) {
  Board board = blank_board(game, {5, 7});
  if (const std::string players = game.about().tiles_of(Role::player); !players.empty())
    board.at({1, 5}) = players.front();
  return board;
}

/// Whether the inspector objects to a second one.
bool is_unique(const Game& game, char tile) {
  Board board = icon_board(game);
  board.at(icon_cell) = board.at({2, 4}) = tile;
  return std::ranges::any_of(game.inspector().inspect(board),
                             [](const Flaw& flaw) { return flaw.code.starts_with("repeated-"); });
}

Json tool_json(const Game& game, std::string_view noun, const Board& icon) {
  Json picture = picture_json(game, icon);
  picture["scene"]["bounds"] = {
      {"x", icon_cell.col - 0.15}, {"y", icon_cell.row - 0.15}, {"width", 1.3}, {"height", 1.3}};
  return {{"noun", noun}, {"icon", std::move(picture)}};
}

Json piece_tool(const Game& game, PieceKind kind) {
  constexpr std::array shapes{"line", "area", "dot"};
  Board icon = icon_board(game);
  icon.pieces.push_back({kind, 0, {icon_cell}});
  if (kind == PieceKind::actor) icon.pieces.back().cells.push_back(neighbour(icon_cell, Direction::left));
  Json tool = tool_json(game, game.about().noun_of(kind), icon);
  tool["shape"] = shapes[static_cast<int>(kind)];
  return tool;
}

Json tile_tool(const Game& game, const Tile& tile) {
  Board icon = icon_board(game);
  if (tile.role == Role::player) icon = blank_board(game, icon.size);
  game.designer().put(icon, icon_cell, tile.character);
  if (!icon.pieces.empty()) return piece_tool(game, icon.pieces.front().kind);
  Json tool = tool_json(game, tile.description(), icon);
  tool["tile"] = std::string{tile.character};
  tool["unique"] = is_unique(game, tile.character);
  tool["underlay"] = tile.role == Role::goal || tile.role == Role::other;
  return tool;
}

Json tools_json(const Game& game) {
  const Declaration& about = game.about();
  Json tools = Json::array();
  for (const auto* tiles : {&about.tiles, &about.rare_tiles}) {
    for (const Tile& tile : *tiles) {
      const bool is_stack = std::ranges::count(about.stacks, tile.character, &Stack::character) > 0;
      if (!is_stack && game.notation().alphabet().find(tile.character) != std::string_view::npos)
        tools.push_back(tile_tool(game, tile));
    }
  }
  const std::vector<RuleExample> examples = game.artist().rule_examples();
  for (const PieceKind kind : {PieceKind::object, PieceKind::actor}) {
    if (std::ranges::any_of(examples, [&](const RuleExample& rule) { return rule.example.count(kind) > 0; }))
      tools.insert(tools.begin() + 2, piece_tool(game, kind));
  }
  return tools;
}

}  // namespace

Json describe_game(const Game& game) {
  const Declaration& about = game.about();
  Json stacks = Json::array();
  for (const auto& [character, top, bottom] : about.stacks)
    stacks.push_back(std::string{character, top, bottom});
  Json rules = Json::array();
  for (const auto& [example, text] : game.artist().rule_examples())
    rules.push_back({{"text", text}, {"picture", picture_json(game, example)}});
  return {{"name", about.name},
          {"title", about.title},
          {"maxSide", std::min(about.max_side, most_drawn_side)},
          {"blank", player_board(game, blank_board(game, about.usual_size))},
          {"tools", tools_json(game)},
          {"stacks", std::move(stacks)},
          {"rules", std::move(rules)}};
}

}  // namespace levelsmith::web
