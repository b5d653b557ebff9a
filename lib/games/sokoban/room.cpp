#include "games/sokoban/room.hpp"

#include <utility>

namespace levelsmith::sokoban {
namespace {

/// Adds to `cells` all that steps lead to. `take` says yes once for each cell that may be entered.
template <class Take>
void spread(Size size, std::vector<Cell>& cells, const Take& take) {
  for (std::size_t at = 0; at < cells.size(); ++at) {
    for (const Direction direction : all_directions) {
      const Cell next = neighbour(cells[at], direction);
      if (size.contains(next) && take(size.index(next))) cells.push_back(next);
    }
  }
}

bool is_unpaired(char tile) {
  return has_box(tile) != has_goal(tile);
}

}  // namespace

std::vector<Cell> room_cells(const Board& board) {
  std::string left = board.tiles;
  const auto start = static_cast<int>(std::ranges::find_if(left, has_player) - left.begin());
  left[start] = wall;
  std::vector<Cell> cells;
  cells.reserve(left.size());
  cells.push_back(board.size.cell(start));
  spread(board.size, cells, [&](int index) { return std::exchange(left[index], wall) != wall; });
  return cells;
}

std::vector<Zone> zones_of(const Board& board) {
  const Size size = board.size;
  std::vector<Zone> zones(board.tiles.size(), Zone::outside);
  if (std::ranges::none_of(board.tiles, has_player)) {
    std::ranges::transform(board.tiles, zones.begin(),
                           [](char tile) { return tile == wall ? Zone::masonry : Zone::sealed; });
    return zones;
  }
  std::vector<Cell> level = room_cells(board);
  for (const Cell cell : level) zones[size.index(cell)] = Zone::room;

  std::vector<bool> is_open_air(zones.size());
  const auto take_air = [&](int index) {
    if (board.tiles[index] == wall || zones[index] == Zone::room || is_open_air[index]) return false;
    is_open_air[index] = true;
    return true;
  };
  std::vector<Cell> air;
  for (int index = 0; index < size.area(); ++index) {
    if (is_on_edge(size, size.cell(index)) && take_air(index)) air.push_back(size.cell(index));
  }
  spread(size, air, take_air);

  // The level is all that hangs together with the room. What open air parts from it is decoration too.
  spread(size, level, [&](int index) {
    if (is_open_air[index] || zones[index] != Zone::outside) return false;
    zones[index] = board.tiles[index] == wall ? Zone::masonry : Zone::sealed;
    return true;
  });
  return zones;
}

Room::Room(const Board& board) {
  const std::vector<Cell> cells = room_cells(board);
  Enclosure enclosure;
  for (const Cell cell : cells) enclosure.add(cell);
  corner = enclosure.first;
  stride = enclosure.size().cols + 1;
  const int spots = enclosure.size().rows * stride - 1;
  while (first_spot + spots > 1 << first_spot) ++first_spot;
  end_spot = first_spot + spots;
  start = spot_of(cells.front());

  auto unpaired_elsewhere = std::ranges::count_if(board.tiles, is_unpaired);
  int spare_boxes = 0;
  for (const Cell cell : cells) {
    const char tile = board.at(cell);
    floors.set(spot_of(cell));
    if (has_goal(tile)) goals.set(spot_of(cell));
    if (has_box(tile)) boxes.set(spot_of(cell));
    unpaired_elsewhere -= is_unpaired(tile) ? 1 : 0;
    spare_boxes += static_cast<int>(has_box(tile)) - static_cast<int>(has_goal(tile));
  }
  can_be_won = spare_boxes == 0;
  if (unpaired_elsewhere == 0) return;
  const std::vector<Zone> zones = zones_of(board);
  for (std::size_t index = 0; index < zones.size(); ++index)
    can_be_won &= zones[index] != Zone::sealed || !is_unpaired(board.tiles[index]);
}

Board Room::arranged(Board board, const Spots& new_boxes, int player_spot) const {
  floors.for_each([&](int spot) {
    char& tile = board.at(cell_of(spot));
    tile = holding(tile, new_boxes.test(spot) ? box : floor);
    if (spot == player_spot) tile = holding(tile, player);
  });
  return board;
}

}  // namespace levelsmith::sokoban
