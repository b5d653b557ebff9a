#include "engine/game/walking.hpp"

#include <algorithm>

namespace levelsmith {

Walking::Walking(const Board& board, std::string_view blocking_tiles)
    : cols_(board.size.cols),
      ways_(board.tiles.size(), boost::container::default_init),
      queue_(board.tiles.size() + 1, boost::container::default_init) {
  std::array<std::uint8_t, 256> blocks{};
  for (const char tile : blocking_tiles) blocks[static_cast<unsigned char>(tile)] = 1;
  const char* const tiles = board.tiles.data();
  const auto way = [&](bool inside, int cell, Direction direction) {
    return inside ? (blocks[static_cast<unsigned char>(tiles[cell])] ^ 1) << index_of(direction) : 0;
  };
  const auto [rows, cols] = board.size;
  std::uint8_t* const ways = ways_.data();
  for (int row = 0, cell = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col, ++cell) {
      ways[cell] = static_cast<std::uint8_t>(
          way(row > 0, cell - cols, Direction::up) | way(col + 1 < cols, cell + 1, Direction::right) |
          way(row + 1 < rows, cell + cols, Direction::down) | way(col > 0, cell - 1, Direction::left));
    }
  }
}

void Walking::measure(std::span<const int> targets, std::uint32_t* steps) {
  const std::uint32_t unseen = unreachable();
  std::fill_n(steps, ways_.size(), unseen);
  int* const queue = queue_.data();
  int end = 0;
  const auto reach = [&](int cell, std::uint32_t count) {
    queue[end] = cell;
    end += steps[cell] == unseen ? 1 : 0;
    steps[cell] = std::min(steps[cell], count);
  };
  for (const int target : targets) reach(target, 0);
  const std::array offsets{-cols_, 1, cols_, -1};
  const auto [first, second] = joined_;
  for (int i = 0; i < end; ++i) {
    const int cell = queue[i];
    const int ways = ways_[cell];
    const std::uint32_t count = steps[cell] + 1;
    // A blocked step leads to the cell itself, which has been seen: that spares a branch.
    for (int way = 0; way < 4; ++way) reach(cell + (offsets[way] & -((ways >> way) & 1)), count);
    if (cell == first || cell == second) reach(first + second - cell, count);
  }
}

void flood(const Board& board, Cell from, std::string_view passable, std::vector<bool>& reached) {
  reached.resize(board.tiles.size());
  reached[board.size.index(from)] = true;
  std::vector<Cell> pending{from};
  while (!pending.empty()) {
    const Cell cell = pending.back();
    pending.pop_back();
    for (const Direction direction : all_directions) {
      const Cell next = neighbour(cell, direction);
      if (!board.size.contains(next) || reached[board.size.index(next)]) continue;
      if (passable.find(board.at(next)) == std::string_view::npos) continue;
      reached[board.size.index(next)] = true;
      pending.push_back(next);
    }
  }
}

std::vector<std::vector<Cell>> regions_of(const Board& board, std::string_view tiles) {
  std::vector<std::vector<Cell>> regions;
  std::vector<bool> taken(board.tiles.size());
  const auto take = [&](Cell cell) {
    if (!board.size.contains(cell) || taken[board.size.index(cell)]) return false;
    taken[board.size.index(cell)] = true;
    return tiles.find(board.at(cell)) != std::string_view::npos;
  };
  for (int index = 0; index < board.size.area(); ++index) {
    if (!take(board.size.cell(index))) continue;
    std::vector<Cell>& region = regions.emplace_back(1, board.size.cell(index));
    for (std::size_t i = 0; i < region.size(); ++i) {
      for (const Direction direction : all_directions) {
        if (const Cell cell = neighbour(region[i], direction); take(cell)) region.push_back(cell);
      }
    }
  }
  return regions;
}

}  // namespace levelsmith
