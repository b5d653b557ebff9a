#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/game/legend.hpp"
#include "engine/game/notation.hpp"
#include "formats/tiled/palette.hpp"
#include "formats/write/records.hpp"
#include "output/tiled/tiled.hpp"

namespace levelsmith {
namespace {

Json property(std::string_view name, Json value) {
  const char* type = value.is_string()           ? "string"
                     : value.is_number_integer() ? "int"
                     : value.is_boolean()        ? "bool"
                                                 : "float";
  return {{"name", name}, {"type", type}, {"value", std::move(value)}};
}

Json map_properties(const Level& level, const Rating& rating) {
  Json record = rated_record({"", level, rating});
  record["solution"] =
      level.game->notation().write_moves(level.board, level.given_solution.value_or(Moves()));
  record["tags"] = fmt::to_string(fmt::join(rating.tags, " "));
  record["requires"] = fmt::to_string(fmt::join(level.required_tags, " "));
  Json properties = Json::array();
  for (const char* name : {"game", "id", "name", "author", "text", "notes", "requires", "par", "solution",
                           "status", "length", "difficulty", "band", "estimate", "tags"}) {
    // NOLINTNEXTLINE(readability-container-size-empty): a JSON string is never `empty()`.
    if (!record[name].is_null() && record[name] != "") properties.push_back(property(name, record[name]));
  }
  return properties;
}

/// Tiled numbers the tiles of a map from 1.
std::ptrdiff_t tile_number(const Palette& palette, const PaletteTile& tile) {
  return &tile - palette.tiles.data() + 1;
}

/// An actor of several cells is a line from its front; anything else is a tile for each cell.
void add_objects(const Piece& piece, std::string_view noun, const Palette& palette, Json& objects) {
  const bool is_line = piece.kind == PieceKind::actor && piece.cells.size() > 1;
  for (const Cell cell : piece.cells) {
    Json object{{"id", objects.size() + 1}, {"name", ""}, {"type", noun}, {"rotation", 0}, {"visible", true}};
    if (piece.kind != PieceKind::item) object["properties"].push_back(property("id", piece.id));
    if (!is_line) {
      object.update({{"gid", tile_number(palette, palette.of(piece))},
                     {"x", cell.col * tile_pixels},
                     {"y", (cell.row + 1) * tile_pixels},
                     {"width", tile_pixels},
                     {"height", tile_pixels}});
      objects.push_back(std::move(object));
      continue;
    }
    object.update({{"name", fmt::format("{} {}", noun, piece.id)},
                   {"x", cell.col * tile_pixels + tile_pixels / 2},
                   {"y", cell.row * tile_pixels + tile_pixels / 2},
                   {"width", 0},
                   {"height", 0}});
    for (const Cell next : piece.cells)
      object["polyline"].push_back(
          {{"x", (next.col - cell.col) * tile_pixels}, {"y", (next.row - cell.row) * tile_pixels}});
    objects.push_back(std::move(object));
    return;
  }
}

Json tile_set(const Game& game, const Palette& palette) {
  Json set{{"firstgid", 1},
           {"name", game.name()},
           {"image", fmt::format("{}.png", game.name())},
           {"imagewidth", palette.tiles.size() * tile_pixels},
           {"imageheight", tile_pixels},
           {"tilewidth", tile_pixels},
           {"tileheight", tile_pixels},
           {"columns", palette.tiles.size()},
           {"tilecount", palette.tiles.size()},
           {"margin", 0},
           {"spacing", 0}};
  for (std::size_t id = 0; id < palette.tiles.size(); ++id)
    set["tiles"].push_back({{"id", id}, {"type", palette.tiles[id].name}});
  return set;
}

Json layer(int id, std::string_view name, std::string_view type, const Json& content) {
  Json fields{{"id", id}, {"name", name}, {"type", type},   {"x", 0},
              {"y", 0},   {"opacity", 1}, {"visible", true}};
  fields.update(content);
  return fields;
}

}  // namespace

std::string tiled_map(const Level& level, const Rating& rating) {
  const Declaration& about = level.game->about();
  const Palette palette(about);
  const Board apart = taken_apart(about, level.board);
  const auto [rows, cols] = level.board.size;
  Json terrain = Json::array();
  for (const char tile : apart.tiles) terrain.push_back(tile_number(palette, palette.of(tile)));
  Json objects = Json::array();
  for (const Piece& piece : apart.pieces) add_objects(piece, about.type_of(piece).noun, palette, objects);
  return json_line(
      {{"type", "map"},
       {"version", "1.8"},
       {"orientation", "orthogonal"},
       {"renderorder", "right-down"},
       {"infinite", false},
       {"width", cols},
       {"height", rows},
       {"tilewidth", tile_pixels},
       {"tileheight", tile_pixels},
       {"nextlayerid", 3},
       {"nextobjectid", objects.size() + 1},
       {"properties", map_properties(level, rating)},
       {"tilesets", Json::array({tile_set(*level.game, palette)})},
       {"layers",
        {layer(1, terrain_layer, "tilelayer", {{"width", cols}, {"height", rows}, {"data", terrain}}),
         layer(2, pieces_layer, "objectgroup",
               {{"color", "#e5383b"}, {"draworder", "topdown"}, {"objects", objects}})}}});
}

}  // namespace levelsmith
