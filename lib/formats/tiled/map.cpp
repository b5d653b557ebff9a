#include "formats/tiled/map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/legend.hpp"

namespace levelsmith {
namespace {

/// The top four bits of a tile's number say how it is flipped.
constexpr double first_flipped = 0x1000'0000;

constexpr std::ptrdiff_t most_in_a_cell = 16;

bool is_named(const MapLayer& layer, std::string_view name) {
  return layer.part->value("name", "") == name;
}

std::pair<double, double> anchor_of(const MapPart& tile_set) {
  const std::string alignment = tile_set.value("objectalignment", "unspecified");
  if (alignment == "unspecified") return {0, 1};
  return {alignment.ends_with("left")    ? 0
          : alignment.ends_with("right") ? 1
                                         : 0.5,
          alignment.starts_with("top")      ? 0
          : alignment.starts_with("bottom") ? 1
                                            : 0.5};
}

int free_id(const Board& board, PieceKind kind) {
  int id = 0;
  while (std::ranges::any_of(board.pieces,
                             [&](const Piece& piece) { return piece.kind == kind && piece.id == id; }))
    ++id;
  return id;
}

/// A piece without an id gets -1. The cells of an object come together by their id.
void add_pieces(const MapMark& mark, PieceKind kind, Board& board) {
  const int id = mark.id.value_or(-1);
  if (kind == PieceKind::actor) {
    board.pieces.push_back({kind, id, {mark.cells.begin(), mark.cells.end()}, mark.tile->type});
    return;
  }
  if (kind == PieceKind::item) {
    for (const Cell cell : mark.cells) board.pieces.push_back(item_at(cell, mark.tile->type));
    return;
  }
  for (const Cell cell : mark.cells) {
    const auto same = std::ranges::find_if(board.pieces, [&](const Piece& piece) {
      return piece.kind == PieceKind::object && piece.id == mark.id;
    });
    if (same != board.pieces.end()) {
      same->cells.push_back(cell);
    } else {
      board.pieces.push_back({kind, id, {cell}, mark.tile->type});
    }
  }
}

}  // namespace

TiledMap::TiledMap(MapPart& map, const std::string& file, const Syntax& syntax)
    : size{rounded_down(map.at("height")), rounded_down(map.at("width"))},
      tile_width(map.at("tilewidth")),
      tile_height(map.at("tileheight")) {
  if (map.value("infinite", false)) throw InputError("it is infinite; turn that off in Map Properties");
  if (map.value("orientation", "") != "orthogonal") throw InputError("its orientation is not orthogonal");
  if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored))
    folder_ = std::filesystem::path(file).parent_path();
  for (const MapPart& reference : map.value("tilesets", MapPart::array()))
    sets_.push_back(load_tile_set(reference, folder_));
  choose_game(map, syntax);
  if (!check_sides(size, game->about().max_side, flaws)) return;

  find_layers(map, {}, 0);
  // Our own two layers count even when they are hidden to work on the others.
  for (const std::string_view name : {terrain_layer, pieces_layer}) {
    const auto is_it = [&](const MapLayer& layer) { return is_named(layer, name); };
    const auto first = std::ranges::find_if(layers, is_it);
    if (first != layers.end() &&
        std::ranges::none_of(layers, [&](auto& layer) { return is_it(layer) && layer.is_shown; }))
      first->is_shown = true;
  }
  for (const MapLayer& layer : layers) {
    if (layer.is_shown && layer.part->contains("data")) read_tiles(layer);
  }
  for (const MapLayer& layer : layers) {
    if (!layer.is_shown || !layer.part->contains("objects")) continue;
    for (MapPart& object : layer.part->at("objects")) read_object(object, layer);
  }
}

/// A set whose file is not at hand goes by that file's name.
TiledMap::TileSet TiledMap::load_tile_set(const MapPart& reference,
                                          const std::optional<std::filesystem::path>& folder) {
  TileSet set{rounded_down(reference.at("firstgid")), reference};
  if (!reference.contains("source")) return set;
  const std::filesystem::path source = reference["source"].get<std::string>();
  std::error_code ignored;
  const bool is_there = folder && is_regular_file(*folder / source, ignored);
  if (is_there) set.part.update(part_in_file(*folder / source));
  set.part.emplace("name", source.stem().string());
  set.part["is_missing"] = !is_there;
  return set;
}

void TiledMap::choose_game(const MapPart& map, const Syntax& syntax) {
  const Game* said = game_named(syntax.games, property_of(map, "game"));
  const auto first_named = [&](Games games) {
    const auto set = std::ranges::find_if(
        sets_, [&](const TileSet& one) { return find_game(games, one.part.value("name", "")) != nullptr; });
    return set != sets_.end() ? find_game(games, set->part["name"].get<std::string>()) : nullptr;
  };
  if (said != nullptr) game = first_named({&said, 1});
  if (game == nullptr && (said == nullptr || said->about().is_told_by_tiles))
    game = first_named(syntax.candidates);
  if (game == nullptr) game = said != nullptr ? said : first_named(syntax.games);
  if (game != nullptr) {
    palette.emplace(game->about());
    for (TileSet& set : sets_) {
      if (set.part.value("name", "") == game->name()) learn_tiles(set);
      if (own_set_ == nullptr && !set.tiles.empty()) own_set_ = &set;
    }
    // Under another name, it is the set with the most of the game's types.
    std::list<TileSet> tried = own_set_ == nullptr ? sets_ : std::list<TileSet>();
    for (TileSet& set : tried) learn_tiles(set);
    const auto best =
        std::ranges::max_element(tried, {}, [](const TileSet& set) { return set.tiles.size(); });
    if (best != tried.end() && !best->tiles.empty())
      own_set_ = &(*std::next(sets_.begin(), std::distance(tried.begin(), best)) = *best);
  }
  if (own_set_ != nullptr) return;
  for (const TileSet& set : sets_) {
    if (set.part.value("is_missing", false))
      throw InputError(
          fmt::format("its tile set {} is not at hand", shortened(set.part.value("source", ""), 80)));
  }
  throw InputError("no tile set has the name of a game; start from a map of `convert --to tiled`");
}

void TiledMap::learn_tiles(TileSet& set) const {
  for (const MapPart& tile : set.part.value("tiles", MapPart::array())) {
    if (const PaletteTile* known = palette->named(type_of(tile)))
      set.tiles[rounded_down(tile.at("id"))] = known;
  }
  // Our own set, moved to a file that tells nothing, is taken to be unchanged.
  if (!set.tiles.empty() || !set.part.contains("source") || set.part.value("name", "") != game->name())
    return;
  for (int id = 0; id < std::ssize(palette->tiles); ++id) set.tiles[id] = &palette->tiles[id];
}

const TiledMap::Template& TiledMap::template_of(const MapPart& object) {
  const std::string name = object.at("template");
  const auto [known, is_new] = templates_.try_emplace(name);
  if (!is_new) return known->second;
  if (!folder_)
    throw InputError(
        fmt::format("it needs the template {}, so it has to be read from its file", shortened(name, 80)));
  const MapPart part = part_in_file(*folder_ / name);
  known->second.object = part.at("object");
  if (part.contains("tileset")) {
    TileSet& set =
        known->second.sets.emplace_back(load_tile_set(part["tileset"], (*folder_ / name).parent_path()));
    if (set.part.value("name", "") == own_set_->part.value("name", "")) learn_tiles(set);
  }
  return known->second;
}

TiledMap::ShownTile TiledMap::shown_by(double number, const std::list<TileSet>& sets) {
  const int plain = rounded_down(std::fmod(number, first_flipped));
  ShownTile shown{.is_flipped = number >= first_flipped};
  for (const TileSet& set : sets) {
    if (plain >= set.first && (shown.set == nullptr || set.first > shown.set->first)) shown.set = &set;
  }
  if (shown.set != nullptr && shown.set->tiles.contains(plain - shown.set->first))
    shown.tile = shown.set->tiles.at(plain - shown.set->first);
  return shown;
}

std::uint32_t TiledMap::number_of(const PaletteTile& tile) const {
  for (const auto& [id, known] : own_set_->tiles) {
    if (known == &tile) return own_set_->first + id;
  }
  throw InputError(fmt::format("the map's tile set has no tile of the type '{}'", tile.name));
}

std::pair<double, double> TiledMap::anchor() const {
  return anchor_of(own_set_->part);
}

Cell TiledMap::shift_of(const MapLayer& layer) const {
  return {rounded_down(layer.offset_y / tile_height + 0.5), rounded_down(layer.offset_x / tile_width + 0.5)};
}

void TiledMap::find_layers(MapPart& group, const MapLayer& around, int depth) {
  constexpr int deepest = 30;
  if (depth > deepest) throw InputError("its groups are nested too deeply");
  if (!group.contains("layers")) return;
  for (MapPart& part : group["layers"]) {
    const MapLayer layer{&part, around.offset_x + part.value("offsetx", 0.0),
                         around.offset_y + part.value("offsety", 0.0),
                         around.is_shown && part.value("visible", true)};
    layers.push_back(layer);
    find_layers(part, layer, depth + 1);
  }
}

void TiledMap::read_tiles(const MapLayer& layer) {
  const std::vector<std::uint32_t> numbers = tile_numbers(*layer.part, size.area());
  const Cell shift = shift_of(layer);
  for (int index = 0; index < size.area(); ++index) {
    const Cell cell{size.cell(index).row + shift.row, size.cell(index).col + shift.col};
    const ShownTile shown = shown_by(numbers[index], sets_);
    if (shown.tile == nullptr) {
      if (numbers[index] != 0 && is_named(layer, terrain_layer))
        fail("unknown-tile", fmt::format("this tile is not of the tile set {}", game->name()),
             size.cell(index));
    } else if (shown.tile->ground == game->about().empty_tile()) {
      continue;
    } else if (size.contains(cell)) {
      add_mark({.tile = shown.tile, .cells = {cell}, .layer = layer.part, .index = index}, shown.is_flipped);
    } else {
      fail("bad-value", "the offset of its layer moves this tile off the map", size.cell(index));
    }
  }
}

/// Layers other than ours may hold the user's own shapes, whatever their types are called.
void TiledMap::read_object(MapPart& own, const MapLayer& layer) {
  const Template none{MapPart::object()};
  const Template& model = own.contains("template") ? template_of(own) : none;
  MapPart object = model.object;
  object.update(own);
  const ShownTile shown = shown_by(object.value("gid", 0.0), own.contains("gid") ? sets_ : model.sets);
  const PaletteTile* tile = shown.tile != nullptr ? shown.tile : palette->named(type_of(object));
  const bool is_actor = tile != nullptr && tile->kind == PieceKind::actor && object.contains("polyline");
  if (!object.value("visible", true) ||
      (shown.tile == nullptr && !is_actor && !is_named(layer, pieces_layer)))
    return;

  const std::string label = fmt::format("object {}", rounded_down(object.value("id", 0.0)));
  std::vector<Cell> cells = cells_of(object, shown.set, layer);
  const std::string id = property_of(property_of(own, "id").empty() ? model.object : own, "id");
  if (tile == nullptr) {
    fail("unknown-tile", fmt::format("{} has the type '{}', which {} lacks", label,
                                     shortened(type_of(object), 40), game->name()));
  } else if (cells.empty()) {
    fail("bad-value", label + " is not within the map");
  } else if (object.value("rotation", 0.0) != 0) {
    fail("bad-value", label + " is rotated; use the tile that faces the right way");
  } else if (!id.empty() && !whole_number(id)) {
    fail("bad-value", label + " has an id that is no whole number");
  } else if (tile->ground != game->about().empty_tile()) {
    add_mark({tile, std::move(cells), whole_number(id), &own}, shown.is_flipped);
  }
}

/// Those under a polyline's course, or else the one under the object's centre. Empty if off the map.
std::vector<Cell> TiledMap::cells_of(const MapPart& object, const TileSet* set, const MapLayer& layer) const {
  const auto cell_at = [&](double x, double y) {
    return Cell{rounded_down((layer.offset_y + object.value("y", 0.0) + y) / tile_height),
                rounded_down((layer.offset_x + object.value("x", 0.0) + x) / tile_width)};
  };
  std::vector<Cell> corners;
  for (const MapPart& point : object.value("polyline", MapPart::array()))
    corners.push_back(cell_at(point.at("x"), point.at("y")));
  if (corners.empty() && set != nullptr) {
    const auto [across, down] = anchor_of(set->part);
    corners.push_back(cell_at((0.5 - across) * object.value("width", tile_width),
                              (0.5 - down) * object.value("height", tile_height)));
  }
  if (corners.empty())
    corners.push_back(cell_at(object.value("width", 0.0) / 2, object.value("height", 0.0) / 2));
  std::vector<Cell> cells{corners.front()};
  for (const Cell corner : corners) {
    if (!size.contains(corner) || std::ssize(cells) > size.area()) return {};
    const bool is_straight = corner.row == cells.back().row || corner.col == cells.back().col;
    while (cells.back() != corner)
      cells.push_back(is_straight ? neighbour(cells.back(), direction_between(cells.back(), corner))
                                  : corner);
  }
  return cells;
}

void TiledMap::add_mark(MapMark mark, bool is_flipped) {
  const PaletteTile& tile = *mark.tile;
  if (is_flipped && tile.kind && game->about().types_of(*tile.kind)[tile.type].facing)
    fail("bad-value", "this tile is flipped or turned; use the one that faces the right way",
         mark.cells.front());
  if (std::ssize(marks) > most_in_a_cell * size.area()) throw InputError("it has far more pieces than cells");
  marks.push_back(std::move(mark));
}

void TiledMap::fail(std::string_view code, std::string message, std::optional<Cell> cell) {
  flaws.push_back({Harm::fatal, code, std::move(message), cell});
}

Board TiledMap::board() {
  if (!flaws.empty()) return {};
  const Declaration& about = game->about();
  const auto overlap = [&](std::string_view name, Cell cell) {
    fail("overlap", fmt::format("this {} shares its cell with another tile", name), cell);
  };
  Board board{size, std::string(size.area(), about.empty_tile())};
  std::ptrdiff_t numbered = 0;
  for (const MapMark& mark : marks) {
    if (mark.tile->kind) {
      add_pieces(mark, *mark.tile->kind, board);
      numbered += mark.tile->kind != PieceKind::item ? std::ssize(mark.cells) : 0;
      if (numbered / 2 > size.area() || std::ssize(board.pieces) > most_in_a_cell * size.area())
        throw InputError("it has far more pieces than cells");
      continue;
    }
    for (const Cell cell : mark.cells) {
      const char there = std::exchange(board.at(cell), mark.tile->ground);
      if (there != about.empty_tile() && there != mark.tile->ground) overlap(mark.tile->name, cell);
    }
  }
  for (Piece& piece : board.pieces) {
    if (piece.kind == PieceKind::object) std::ranges::sort(piece.cells);
    if (piece.id < 0) piece.id = free_id(board, piece.kind);
  }
  board = put_together(about, std::move(board));
  for (const Piece& piece : board.pieces) {
    if (about.keeps_items_in_tiles && piece.kind == PieceKind::item)
      overlap(about.type_of(piece).description(), piece.cells.front());
  }
  return board;
}

bool is_tiled_map(const MapPart& object) {
  return object.contains("layers") && object.contains("tilewidth") && !object.contains("board");
}

Entry entry_of_tiled_map(MapPart map, Draft draft, Input& input) try {
  for (const std::string_view key : level_keys) draft.add_field(key, property_of(map, key), draft.start.line);
  TiledMap tiled(map, input.file, input.syntax);
  return entry_of_format(draft, input, *tiled.game, [&](Entry& entry) {
    Board board = tiled.board();
    entry.report(tiled.flaws);
    if (!tiled.flaws.empty()) return;
    entry.level.board = std::move(board);
    inspect_entry(entry);
  });
} catch (const InputError& error) {
  throw BadRecord(fmt::format("this Tiled map cannot be read: {}", error.what()), draft.start.line);
} catch (const MapPart::exception& error) {
  const std::string_view what = error.what();
  throw BadRecord("this Tiled map is damaged: " + shortened(what.substr(what.find("] ") + 2), 100),
                  draft.start.line);
}

}  // namespace levelsmith
