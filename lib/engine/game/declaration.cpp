#include "engine/game/declaration.hpp"

#include <algorithm>

#include "engine/game/legend.hpp"

namespace levelsmith {

namespace {

template <class Wanted>
std::string characters_where(const std::vector<Tile>& tiles, const Wanted& wanted) {
  std::string characters;
  for (const Tile& tile : tiles) characters.append(wanted(tile) ? 1 : 0, tile.character);
  return characters;
}

}  // namespace

std::string PieceType::description() const {
  return facing ? noun + " facing " + std::string(name_of(*facing)) : noun;
}

std::vector<Control> steps_and(std::initializer_list<Control> others) {
  std::vector<Control> controls;
  controls.reserve(all_directions.size() + others.size());
  for (const Direction way : all_directions) controls.push_back({letter_of(way), name_of(way)});
  controls.insert(controls.end(), others);
  return controls;
}

const Tile* Declaration::find_tile(char character) const {
  const auto found = std::ranges::find(tiles, character, &Tile::character);
  return found == tiles.end() ? nullptr : &*found;
}

std::string Declaration::tiles_of(Role role) const {
  return characters_where(tiles, [&](const Tile& tile) { return tile.role == role; });
}

std::string Declaration::blocking_tiles() const {
  return characters_where(tiles, [](const Tile& tile) { return tile.role == Role::wall || tile.blocks; });
}

std::string Declaration::open_tiles() const {
  return characters_where(tiles, [](const Tile& tile) { return tile.role != Role::wall && !tile.blocks; });
}

char Declaration::empty_tile() const {
  return std::ranges::find(tiles, Role::empty, &Tile::role)->character;
}

char Declaration::wall_tile() const {
  const auto wall = std::ranges::find(tiles, Role::wall, &Tile::role);
  return wall == tiles.end() ? empty_tile() : wall->character;
}

char Declaration::ground_of(const Tile& tile) const {
  if (tile.items.empty()) return tile.character;
  return tile.ground != 0 ? tile.ground : empty_tile();
}

std::string Declaration::describe(const Tile& tile) const {
  return facing_of(*this, tile) ? items[tile.items.front()].description() : tile.noun;
}

const std::vector<PieceType>& Declaration::types_of(PieceKind kind) const {
  if (kind == PieceKind::item) return items;
  return kind == PieceKind::actor ? actors : objects;
}

}  // namespace levelsmith
