#include "formats/read/tiled.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "formats/read/records.hpp"
#include "formats/tiled_palette.hpp"

namespace levelsmith {
namespace {

using Part = nlohmann::json;

const Part& list_in(const Part& owner, const char* name) {
  static const Part none = Part::array();
  return owner.contains(name) ? owner.at(name) : none;
}

/// Empty if the owner lacks it.
std::string property_of(const Part& owner, std::string_view name) {
  for (const Part& property : list_in(owner, "properties")) {
    const Part& value = property.at("value");
    if (property.at("name") != name || value.is_structured()) continue;
    if (value.is_number()) return fmt::format("{}", value.get<double>());
    return value.is_string() ? value.get<std::string>() : value.dump();
  }
  return {};
}

/// Tiled 1.9 alone calls it the class.
std::string type_of(const Part& part) {
  return part.value("type", part.value("class", ""));
}

/// Any number of the file, kept within what an `int` holds.
int rounded_down(double number) {
  constexpr double limit = 1e9;
  return std::isnan(number) ? -1 : static_cast<int>(std::floor(std::clamp(number, -limit, limit)));
}

std::string tile_set_name(const Part& tile_set) {
  return tile_set.value("name", std::filesystem::path(tile_set.value("source", "")).stem().string());
}

class MapReader {
 public:
  MapReader(const Part& map, const Game& game, const Part& tile_set)
      : map_(map), game_(game), palette_(tiled_palette(game)) {
    const int first = rounded_down(tile_set.at("firstgid"));
    for (const Part& tile : list_in(tile_set, "tiles")) {
      if (const PaletteTile* known = tile_of_type(type_of(tile)))
        tiles_[first + rounded_down(tile.at("id"))] = known;
    }
    // A tile set that was moved to a file of its own is taken to be unchanged.
    for (int i = 0; tile_set.contains("source") && i < std::ssize(palette_); ++i)
      tiles_[first + i] = &palette_[i];
  }

  void read(Entry& entry) {
    board_.size = {rounded_down(map_.at("height")), rounded_down(map_.at("width"))};
    if (check_sides(board_.size, game_.about().max_side, flaws_)) {
      board_.tiles.assign(board_.size.area(), palette_.front().character);
      read_layers(map_, 0);
      for (const Part* object : objects_) read_object(*object);
    }
    for (Piece& piece : board_.pieces) {
      if (piece.kind == PieceKind::object) std::ranges::sort(piece.cells);
      if (piece.id < 0) piece.id = free_id(piece.kind);
    }
    board_.sort_pieces();
    entry.report(flaws_);
    if (!flaws_.empty()) return;
    entry.level.board = std::move(board_);
    inspect_entry(entry);
  }

 private:
  /// The top four bits of a tile's number say how it is flipped.
  static constexpr double first_flipped = 0x1000'0000;

  [[nodiscard]] const PaletteTile* tile_of_type(std::string_view type) const {
    const auto found = std::ranges::find(palette_, lower_case(type), &PaletteTile::type);
    return found != palette_.end() ? &*found : nullptr;
  }

  [[nodiscard]] const PaletteTile* tile_of_number(double number) const {
    const auto found = tiles_.find(rounded_down(std::fmod(number, first_flipped)));
    return found != tiles_.end() ? found->second : nullptr;
  }

  [[nodiscard]] int free_id(PieceKind kind) const {
    int id = 0;
    while (std::ranges::any_of(board_.pieces,
                               [&](const Piece& piece) { return piece.kind == kind && piece.id == id; }))
      ++id;
    return id;
  }

  void fail(std::string_view code, std::string message, std::optional<Cell> cell = {}) {
    flaws_.push_back({Harm::fatal, code, std::move(message), cell});
  }

  /// Layers other than our two may also hold artwork and objects of the user's own.
  void read_layers(const Part& group, int depth) {
    constexpr int deepest = 30;
    if (depth > deepest) throw InputError("its groups are nested too deeply");
    for (const Part& layer : list_in(group, "layers")) {
      const std::string name = layer.value("name", "");
      if (layer.contains("data")) read_tile_layer(layer.at("data"), name == terrain_layer);
      for (const Part& object : list_in(layer, "objects")) {
        if (name == pieces_layer || tile_of(object) != nullptr) objects_.push_back(&object);
      }
      read_layers(layer, depth + 1);
    }
  }

  void read_tile_layer(const Part& data, bool is_ours) {
    if (!data.is_array())
      throw InputError("a layer is in Base64; in Map Properties, set Tile Layer Format to CSV");
    if (std::ssize(data) != board_.size.area()) throw InputError("a layer has another size than the map");
    for (int index = 0; index < board_.size.area(); ++index) {
      const double number = data[index];
      if (const PaletteTile* tile = tile_of_number(number)) {
        place(*tile, {board_.size.cell(index)}, {}, number >= first_flipped);
      } else if (number != 0 && is_ours) {
        fail("unknown-tile", fmt::format("this tile is not of the tile set {}", game_.name()),
             board_.size.cell(index));
      }
    }
  }

  [[nodiscard]] const PaletteTile* tile_of(const Part& object) const {
    const PaletteTile* shown = tile_of_number(object.value("gid", 0.0));
    return shown != nullptr ? shown : tile_of_type(type_of(object));
  }

  /// The cells under a polyline's course, or else the one under the object's centre. Empty if off the map.
  [[nodiscard]] std::vector<Cell> cells_of(const Part& object) const {
    const auto cell_at = [&](double x, double y) {
      return Cell{rounded_down((object.value("y", 0.0) + y) / map_.at("tileheight").get<double>()),
                  rounded_down((object.value("x", 0.0) + x) / map_.at("tilewidth").get<double>())};
    };
    std::vector<Cell> corners;
    for (const Part& point : list_in(object, "polyline"))
      corners.push_back(cell_at(point.at("x"), point.at("y")));
    // A tile stands on its place, and any other shape hangs from it.
    const double down = object.value("height", 0.0) / (object.contains("gid") ? -2 : 2);
    if (corners.empty()) corners.push_back(cell_at(object.value("width", 0.0) / 2, down));
    std::vector<Cell> cells{corners.front()};
    for (const Cell corner : corners) {
      if (!board_.size.contains(corner) || std::ssize(cells) > board_.size.area()) return {};
      const bool is_straight = corner.row == cells.back().row || corner.col == cells.back().col;
      while (cells.back() != corner)
        cells.push_back(is_straight ? neighbour(cells.back(), direction_between(cells.back(), corner))
                                    : corner);
    }
    return cells;
  }

  void read_object(const Part& object) {
    const std::string label = fmt::format("object {}", rounded_down(object.value("id", 0.0)));
    const PaletteTile* tile = tile_of(object);
    const std::vector<Cell> cells = cells_of(object);
    const std::string id = property_of(object, "id");
    if (tile == nullptr) {
      fail("unknown-tile", fmt::format("{} has the type '{}', which {} lacks", label,
                                       shortened(type_of(object), 40), game_.name()));
    } else if (cells.empty()) {
      fail("bad-value", label + " is not within the map");
    } else if (object.value("rotation", 0.0) != 0) {
      fail("bad-value", label + " is rotated; use the tile that faces the right way");
    } else if (!id.empty() && !whole_number(id)) {
      fail("bad-value", label + " has an id that is no whole number");
    } else {
      place(*tile, cells, whole_number(id), object.value("gid", 0.0) >= first_flipped);
    }
  }

  void place(const PaletteTile& tile, const std::vector<Cell>& cells, std::optional<int> id,
             bool is_flipped) {
    if (is_flipped && direction_of_arrow(tile.character))
      fail("bad-value", "this tile is flipped or turned; use the one that faces the right way",
           cells.front());
    if (std::cmp_greater(board_.pieces.size(), board_.size.area()))
      throw InputError("it has more pieces than cells");
    if (tile.piece == PieceKind::actor) {
      board_.pieces.push_back({PieceKind::actor, id.value_or(-1), {cells.begin(), cells.end()}});
      return;
    }
    for (const Cell cell : cells) {
      const auto same = std::ranges::find_if(board_.pieces, [&](const Piece& piece) {
        return piece.kind == PieceKind::object && piece.id == id;
      });
      if (!tile.piece) {
        place_tile(tile, cell);
      } else if (tile.piece == PieceKind::object && same != board_.pieces.end()) {
        same->cells.push_back(cell);
      } else {
        board_.pieces.push_back({*tile.piece, tile.piece == PieceKind::item ? 0 : id.value_or(-1), {cell}});
      }
    }
  }

  void place_tile(const PaletteTile& tile, Cell cell) {
    const char empty = palette_.front().character;
    char& there = board_.at(cell);
    const std::vector<Stack>& stacks = game_.about().stacks;
    const auto stack = std::ranges::find_if(stacks, [&](const Stack& both) {
      return std::minmax(both.top, both.bottom) == std::minmax(tile.character, there);
    });
    if (there == empty) {
      there = tile.character;
    } else if (stack != stacks.end()) {
      there = stack->character;
    } else if (tile.character != empty) {
      fail("overlap", fmt::format("this {} shares its cell with another tile", tile.type), cell);
    }
  }

  const Part& map_;
  const Game& game_;
  std::vector<PaletteTile> palette_;
  /// By their numbers in the map.
  std::map<int, const PaletteTile*> tiles_;
  std::vector<const Part*> objects_;
  /// A piece without an id has -1 until all are read.
  Board board_;
  Flaws flaws_;
};

}  // namespace

bool is_tiled_map(const Part& object) {
  return object.contains("layers") && object.contains("tilewidth") && !object.contains("board");
}

Entry entry_of_tiled_map(const Part& map, int line, Input& input) try {
  if (map.value("infinite", false)) throw InputError("it is infinite; turn that off in Map Properties");
  if (map.value("orientation", "") != "orthogonal") throw InputError("its orientation is not orthogonal");
  Draft draft{.start = {line, 1}};
  for (const std::string_view key : level_keys) {
    if (const std::string value = property_of(map, key); !value.empty()) draft.add_key(key, value, line);
  }
  for (const Part& tile_set : list_in(map, "tilesets")) {
    const Game* game = find_game(input.syntax.games, tile_set_name(tile_set));
    if (game == nullptr) continue;
    return entry_of_format(draft, input, *game,
                           [&](Entry& entry) { MapReader(map, *game, tile_set).read(entry); });
  }
  throw InputError("no tile set has the name of a game; start from a map of `convert --to tiled`");
} catch (const InputError& error) {
  throw BadRecord(fmt::format("this Tiled map cannot be read: {}", error.what()), line);
} catch (const Part::exception& error) {
  const std::string_view what = error.what();
  throw BadRecord("this Tiled map is damaged: " + shortened(what.substr(what.find("] ") + 2), 100), line);
}

}  // namespace levelsmith
