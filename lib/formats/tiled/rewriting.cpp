// What a map shows is compared with what the new board needs. What is right stays, and an object is rather
// moved than made anew, so that it keeps its name and properties.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/legend.hpp"
#include "formats/tiled/map.hpp"

namespace levelsmith {
namespace {

Cell shifted(Cell cell, Cell by) {
  return {cell.row + by.row, cell.col + by.col};
}

/// Tiled writes whole numbers without a point.
MapPart pixels(double number) {
  return std::floor(number) == number ? MapPart(rounded_down(number)) : MapPart(number);
}

std::vector<MapMark> marks_of(const Board& apart, const Palette& palette, char empty) {
  std::vector<MapMark> marks;
  for (int index = 0; index < apart.size.area(); ++index) {
    if (apart.tiles[index] != empty)
      marks.push_back({&palette.of(apart.tiles[index]), {apart.size.cell(index)}});
  }
  for (const Piece& piece : apart.pieces) {
    const auto id = piece.kind == PieceKind::item ? std::nullopt : std::optional(piece.id);
    if (piece.kind == PieceKind::actor) {
      marks.push_back({&palette.of(piece), {piece.cells.begin(), piece.cells.end()}, id});
      continue;
    }
    for (const Cell cell : piece.cells) marks.push_back({&palette.of(piece), {cell}, id});
  }
  return marks;
}

/// Rows and columns may have come or gone on any side. This is where the old cells are now, as far as they
/// tell.
Cell shift_between(const Board& old, const Board& now) {
  const auto range = [](int from, int to) { return std::minmax({0, to - from}); };
  const auto [top, bottom] = range(old.size.rows, now.size.rows);
  const auto [left, right] = range(old.size.cols, now.size.cols);
  std::pair<int, int> best{-1, 0};
  Cell best_shift;
  for (Cell shift{top, left}; shift.row <= bottom;
       shift = shift.col < right ? Cell{shift.row, shift.col + 1} : Cell{shift.row + 1, left}) {
    std::pair<int, int> score{0, -std::abs(shift.row) - std::abs(shift.col)};
    for (int index = 0; index < old.size.area(); ++index) {
      const Cell cell = shifted(old.size.cell(index), shift);
      score.first += now.size.contains(cell) && now.at(cell) == old.tiles[index] ? 1 : 0;
    }
    for (const Piece& piece : old.pieces)
      score.first += now.piece_at(shifted(piece.cells.front(), shift)) != nullptr ? 1 : 0;
    if (std::exchange(best, std::max(best, score)) < score) best_shift = shift;
  }
  return best_shift;
}

class MapRedrawing {
 public:
  MapRedrawing(MapPart& map, const Level& old, const Change& change)
      : map_(map),
        tiled_(map, change.file, Syntax(change.games)),
        about_(change.level.game->about()),
        old_(taken_apart(old.game->about(), old.board)),
        now_(taken_apart(about_, change.level.board)),
        shift_(shift_between(old_, now_)),
        missing_(marks_of(now_, tiled_.palette.value(), about_.empty_tile())),
        terrain_(layer_for(terrain_layer, "data")),
        pieces_(layer_for(pieces_layer, "objects")) {}

  void run() {
    std::vector<MapMark> spare;
    for (MapMark& mark : tiled_.marks) {
      settle_id(mark);
      for (Cell& cell : mark.cells) cell = shifted(cell, shift_);
      const auto same = std::ranges::find_if(missing_, [&](const MapMark& wanted) {
        return wanted.tile == mark.tile && wanted.cells == mark.cells && wanted.id == mark.id;
      });
      if (same != missing_.end()) {
        missing_.erase(same);
      } else {
        spare.push_back(mark);
      }
    }
    for (const MapLayer& layer : tiled_.layers) {
      if (layer.part->contains("objects") && shift_ != Cell{}) {
        for (MapPart& object : layer.part->at("objects")) move_object(object, shift_);
      }
      if (layer.part->contains("data")) redraw_tiles(layer, spare);
    }
    for (const MapMark& mark : spare) {
      if (mark.object != nullptr && !reuse_object(mark)) *mark.object = MapPart::value_t::discarded;
    }
    add_objects();
    set_size(map_);
  }

 private:
  /// Ours by its name, or else the first of its kind that the game's tiles are on.
  [[nodiscard]] const MapLayer* layer_for(std::string_view name, const char* content) const {
    const MapLayer* used = nullptr;
    for (const MapLayer& layer : tiled_.layers) {
      if (!layer.is_shown || !layer.part->contains(content)) continue;
      if (layer.part->value("name", "") == name) return &layer;
      if (used == nullptr && std::ranges::count(tiled_.marks, layer.part, &MapMark::layer) > 0) used = &layer;
    }
    return used;
  }

  /// A piece without an id takes the first that is free, so it needs its own before others come or go.
  void settle_id(MapMark& mark) const {
    if (mark.tile->kind.value_or(PieceKind::item) == PieceKind::item) {
      mark.id.reset();
      return;
    }
    const Piece* piece = old_.piece_at(mark.cells.front());
    if (mark.id || piece == nullptr || (mark.object == nullptr && old_.pieces != now_.pieces)) return;
    mark.id = piece->id;
    if (old_.pieces != now_.pieces) set_property(*mark.object, "id", piece->id);
  }

  void set_size(MapPart& part) const {
    if (old_.size != now_.size) part.update({{"width", now_.size.cols}, {"height", now_.size.rows}});
  }

  void move_object(MapPart& object, Cell by) const {
    if (by.col != 0) object["x"] = pixels(object.value("x", 0.0) + by.col * tiled_.tile_width);
    if (by.row != 0) object["y"] = pixels(object.value("y", 0.0) + by.row * tiled_.tile_height);
  }

  void redraw_tiles(const MapLayer& layer, const std::vector<MapMark>& spare) {
    if (!layer.is_shown && old_.size == now_.size) return;
    const std::uint32_t floor = tiled_.number_of(tiled_.palette.value().of(about_.empty_tile()));
    const std::vector<std::uint32_t> before = tile_numbers(*layer.part, old_.size.area());
    const std::uint32_t blank = &layer == terrain_ ? floor : 0;
    std::vector<std::uint32_t> kept = before;
    for (const MapMark& mark : spare) {
      if (mark.layer == layer.part) kept[mark.index] = blank;
    }
    std::vector<std::uint32_t> numbers(now_.size.area(), blank);
    for (int index = 0; index < old_.size.area(); ++index) {
      if (const Cell cell = shifted(old_.size.cell(index), shift_); now_.size.contains(cell)) {
        numbers[now_.size.index(cell)] = kept[index];
      } else if (kept[index] != 0 && kept[index] != floor) {
        throw InputError(
            fmt::format("the smaller board would cut tiles off the layer '{}'; resize the map in Tiled",
                        shortened(layer.part->value("name", ""), 40)));
      }
    }
    const Cell offset = tiled_.shift_of(layer);
    std::erase_if(missing_, [&](const MapMark& mark) {
      const Cell cell = shifted(mark.cells.front(), {-offset.row, -offset.col});
      if (&layer != terrain_ || mark.tile->kind || !now_.size.contains(cell)) return false;
      std::uint32_t& number = numbers[now_.size.index(cell)];
      if (number != 0 && number != floor) return false;
      number = tiled_.number_of(*mark.tile);
      return true;
    });
    if (numbers != before) set_tile_numbers(*layer.part, numbers);
    set_size(*layer.part);
  }

  [[nodiscard]] MapPart polyline_of(const MapMark& mark) const {
    MapPart points;
    for (const Cell cell : mark.cells) {
      points.push_back({{"x", pixels((cell.col - mark.cells.front().col) * tiled_.tile_width)},
                        {"y", pixels((cell.row - mark.cells.front().row) * tiled_.tile_height)}});
    }
    return points;
  }

  bool reuse_object(const MapMark& old) {
    MapPart& object = *old.object;
    const bool is_line = object.contains("polyline");
    const auto wanted = std::ranges::find_if(missing_, [&](const MapMark& mark) {
      return mark.tile == old.tile && mark.id == old.id &&
             (is_line ? mark.cells.size() > 1 : mark.cells.size() == 1 && old.cells.size() == 1);
    });
    if (wanted == missing_.end()) return false;
    move_object(object, shifted(wanted->cells.front(), {-old.cells.front().row, -old.cells.front().col}));
    if (is_line) {
      // The line's first point becomes its origin.
      for (const char* axis : {"x", "y"})
        object[axis] = pixels(object.value(axis, 0.0) + object["polyline"][0].value(axis, 0.0));
      object["polyline"] = polyline_of(*wanted);
    }
    missing_.erase(wanted);
    return true;
  }

  /// A number that no object, or no layer, has yet.
  int take_id(const char* counter, int least) {
    const int id = std::max(least, rounded_down(map_.value(counter, 0.0)));
    map_[counter] = id + 1;
    return id;
  }

  void add_objects() {
    if (missing_.empty()) return;
    int last_object = 0;
    int last_layer = 0;
    for (const MapLayer& layer : tiled_.layers) {
      last_layer = std::max(last_layer, rounded_down(layer.part->value("id", 0.0)));
      for (const MapPart& object : layer.part->value("objects", MapPart::array())) {
        if (!object.is_discarded())
          last_object = std::max(last_object, rounded_down(object.value("id", 0.0)));
      }
    }
    const MapLayer layer = pieces_ != nullptr ? *pieces_ : new_layer(take_id("nextlayerid", last_layer + 1));
    for (const MapMark& mark : missing_) {
      const bool is_line = mark.cells.size() > 1;
      const auto [across, down] = is_line ? std::pair(0.5, 0.5) : tiled_.anchor();
      MapPart object{{"id", take_id("nextobjectid", last_object + 1)},
                     {"name", ""},
                     {"type", mark.tile->kind ? about_.types_of(*mark.tile->kind)[mark.tile->type].noun
                                              : mark.tile->name},
                     {"x", pixels((mark.cells.front().col + across) * tiled_.tile_width - layer.offset_x)},
                     {"y", pixels((mark.cells.front().row + down) * tiled_.tile_height - layer.offset_y)},
                     {"width", pixels(is_line ? 0 : tiled_.tile_width)},
                     {"height", pixels(is_line ? 0 : tiled_.tile_height)},
                     {"rotation", 0},
                     {"visible", true}};
      object[is_line ? "polyline" : "gid"] =
          is_line ? polyline_of(mark) : MapPart(tiled_.number_of(*mark.tile));
      if (mark.id) set_property(object, "id", *mark.id);
      layer.part->at("objects").push_back(std::move(object));
    }
  }

  MapLayer new_layer(int id) {
    return {&map_["layers"].emplace_back(MapPart{{"id", id},
                                                 {"name", pieces_layer},
                                                 {"type", "objectgroup"},
                                                 {"x", 0},
                                                 {"y", 0},
                                                 {"opacity", 1},
                                                 {"visible", true},
                                                 {"objects", MapPart::array()}})};
  }

  MapPart& map_;
  TiledMap tiled_;
  const Declaration& about_;
  Board old_;
  Board now_;
  Cell shift_;
  /// What the new board has and the map does not show yet.
  std::vector<MapMark> missing_;
  const MapLayer* terrain_;
  const MapLayer* pieces_;
};

std::string id_if_playable(const Level& level) {
  return has_fatal(level.game->inspector().inspect(level.board)) ? "" : level_id(*level.game, level.board);
}

}  // namespace

MapPart changed_map(MapPart map, const Level& old, const Change& change) {
  if (change.redraws) MapRedrawing(map, old, change).run();
  const std::string id = property_of(map, "id");
  if (change.redraws && !id.empty() && id == id_if_playable(old)) {
    const std::string new_id = id_if_playable(change.level);
    set_property(map, "id", new_id.empty() ? MapPart() : MapPart(new_id));
  }
  for (const auto& [name, value, is_forced] : change.keys)
    set_property(map, name,
                 value.empty()   ? MapPart()
                 : name == "par" ? MapPart(change.level.par.value_or(0))
                                 : MapPart(value));
  return map;
}

}  // namespace levelsmith
