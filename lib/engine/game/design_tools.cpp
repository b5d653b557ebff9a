#include "engine/game/design_tools.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/core/error.hpp"

namespace levelsmith {

int count_ragged_edges(const Board& board, std::string_view solid_tiles) {
  std::array<std::uint8_t, 256> is_solid{};
  for (const char tile : solid_tiles) is_solid[static_cast<unsigned char>(tile)] = 1;
  const auto solid = [&](int row, int col) -> unsigned {
    return board.size.contains({row, col}) ? is_solid[static_cast<unsigned char>(board.at({row, col}))] : 0;
  };
  // By the four cells around a point, two bits a column.
  constexpr std::array points{0, 1, 1, 0, 1, 0, 4, 1, 1, 4, 0, 1, 0, 1, 1, 0};
  int total = 0;
  for (int row = 0; row < board.size.rows; ++row) {
    unsigned window = 0;
    for (int col = 0; col < board.size.cols; ++col) {
      window = (window << 2 | solid(row - 1, col) << 1 | solid(row, col)) & 15U;
      if (row > 0 && col > 0) total += points[window];
      if ((window & 7U) == 1 && solid(row + 1, col) + solid(row, col + 1) == 0) total += 2;
    }
  }
  return total;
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

const Glyph* find_glyph(std::span<const Glyph> palette, char character) {
  const auto found = std::ranges::find(palette, character, &Glyph::character);
  return found == palette.end() ? nullptr : &*found;
}

void close_range(Range<int>& range, std::string_view option, Range<int> usual, Range<int> possible) {
  const int low =
      std::max(*possible.low, range.low.value_or(std::min(*usual.low, range.high.value_or(*usual.low))));
  const int high = std::min(*possible.high, range.high.value_or(std::max(*usual.high, low)));
  if (low > high && *possible.high == 0)
    throw InputError(fmt::format("{} does not apply to this game", option));
  if (low > high) {
    throw InputError(fmt::format("{} must be from {} to {} here", option, *possible.low, *possible.high));
  }
  range = {low, high};
}

void require_room(const BoardSpec& spec, int longest_side, int cells) {
  const Size size = spec.size();
  if (size.rows > longest_side || size.cols > longest_side) {
    throw InputError(fmt::format("boards of this game are generated up to {0}x{0}, not {1}x{2}", longest_side,
                                 size.rows, size.cols));
  }
  if (size.area() < cells) {
    throw InputError(fmt::format("a {}x{} board is too small: what it must hold takes {} cells", size.rows,
                                 size.cols, cells));
  }
  if (spec.free.cells().empty()) throw InputError("the template has no free cell; mark some with '?'");
}

}  // namespace levelsmith
