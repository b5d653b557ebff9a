#pragma once

#include <filesystem>
#include <list>
#include <map>
#include <optional>
#include <vector>

#include "formats/read/draft.hpp"
#include "formats/save/change.hpp"
#include "formats/tiled/palette.hpp"
#include "formats/tiled/parts.hpp"

// A map of the editor Tiled, in the shape of its JSON.
namespace levelsmith {

/// Something of the game's that a map shows.
struct MapMark {
  const PaletteTile* tile = nullptr;
  std::vector<Cell> cells;
  std::optional<int> id;
  /// The object that it is, or else the tile layer and the place in it.
  MapPart* object = nullptr;
  MapPart* layer = nullptr;
  int index = 0;
};

struct MapLayer {
  MapPart* part = nullptr;
  /// In pixels, with those of the groups around it.
  double offset_x = 0;
  double offset_y = 0;
  bool is_shown = true;
};

/// Finds what a map shows of its game. It points into the map. Throws `InputError` and the JSON library's
/// errors.
class TiledMap {
 public:
  /// Tile sets and templates are looked for beside `file`, if that is one.
  TiledMap(MapPart& map, const std::string& file, const Syntax& syntax);
  TiledMap(const TiledMap&) = delete;
  TiledMap& operator=(const TiledMap&) = delete;
  ~TiledMap() = default;

  /// Of use only if that adds no flaw.
  Board board();

  /// The number that the map has for a tile, and where an object that shows it is held, as parts of its size.
  [[nodiscard]] std::uint32_t number_of(const PaletteTile& tile) const;
  [[nodiscard]] std::pair<double, double> anchor() const;
  /// How many cells a tile layer is moved by.
  [[nodiscard]] Cell shift_of(const MapLayer& layer) const;

  Size size;
  double tile_width;
  double tile_height;
  const Game* game = nullptr;
  std::optional<Palette> palette;
  std::vector<MapLayer> layers;
  std::vector<MapMark> marks;
  Flaws flaws;

 private:
  struct TileSet {
    int first = 0;
    MapPart part;
    /// By their ids in the set; empty for a set of artwork.
    std::map<int, const PaletteTile*> tiles;
  };
  struct ShownTile {
    const TileSet* set = nullptr;
    const PaletteTile* tile = nullptr;
    bool is_flipped = false;
  };
  struct Template {
    MapPart object;
    std::list<TileSet> sets;
  };

  [[nodiscard]] static TileSet load_tile_set(const MapPart& reference,
                                             const std::optional<std::filesystem::path>& folder);
  void choose_game(const MapPart& map, const Syntax& syntax);
  void learn_tiles(TileSet& set) const;
  const Template& template_of(const MapPart& object);
  [[nodiscard]] static ShownTile shown_by(double number, const std::list<TileSet>& sets);
  void find_layers(MapPart& group, const MapLayer& around, int depth);
  void read_tiles(const MapLayer& layer);
  void read_object(MapPart& own, const MapLayer& layer);
  [[nodiscard]] std::vector<Cell> cells_of(const MapPart& object, const TileSet* set,
                                           const MapLayer& layer) const;
  void add_mark(MapMark mark, bool is_flipped);
  void fail(std::string_view code, std::string message, std::optional<Cell> cell = {});

  std::optional<std::filesystem::path> folder_;
  std::list<TileSet> sets_;
  const TileSet* own_set_ = nullptr;
  std::map<std::string, Template> templates_;
};

bool is_tiled_map(const MapPart& object);
/// The draft has the map's start and layout. What cannot be read throws `BadRecord`.
Entry entry_of_tiled_map(MapPart map, Draft draft, Input& input);

/// rewriting.cpp: the map with the change made. Objects and properties that go are left as `discarded`.
MapPart changed_map(MapPart map, const Level& old, const Change& change);

}  // namespace levelsmith
