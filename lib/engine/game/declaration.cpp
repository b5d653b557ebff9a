#include "engine/game/declaration.hpp"

#include <algorithm>

namespace levelsmith {

namespace {

template <class Wanted>
std::string characters_where(const std::vector<Tile>& tiles, const Wanted& wanted) {
  std::string characters;
  for (const Tile& tile : tiles) characters.append(wanted(tile) ? 1 : 0, tile.character);
  return characters;
}

}  // namespace

std::string Tile::description() const {
  const auto facing = direction_of_arrow(character);
  return facing ? std::string(noun).append(" facing ").append(name_of(*facing)) : std::string(noun);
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

}  // namespace levelsmith
